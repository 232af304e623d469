package gdlanalyze.analyses.lint.repair;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.cause.TestBench;
import gdlanalyze.analyses.lint.cause.Trial;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.EditSpace;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;

/** The edits of one broken version that pass its test plays, best first. */
final class Shortlist {
    private static final int TEST_MOVES = 150;
    private static final int LEAST_TRIALS = 150;
    /** Play seldom adds more than this to the score that the text gives an edit, beyond what it added to the best so far. */
    private static final double HOPELESS = 9;

    private final Investigation investigation;
    private final TestBench bench;
    private final List<EditSpace.Candidate> candidates;
    private final BitSet targets = new BitSet();
    private final boolean needsAll;
    private final PriorityQueue<Entry> passing = new PriorityQueue<>(Entry.BEST_FIRST);
    private final List<Trial> partial = new ArrayList<>();
    private final Set<Long> shownViews = new HashSet<>();
    private double bestPrior = Double.NEGATIVE_INFINITY;
    private int tried;
    private boolean isCutShort;

    /** @param rank the place of the candidate in the list, which breaks ties */
    private record Entry(EditSpace.Candidate candidate, int rank, Trial trial, double score) {
        static final Comparator<Entry> BEST_FIRST =
                Comparator.<Entry>comparingDouble(entry -> -entry.score).thenComparingInt(Entry::rank);
    }

    Shortlist(Investigation investigation, List<Finding> wanted, Budget budget) {
        this.investigation = investigation;
        this.bench = investigation.bench();
        investigation.observe(TEST_MOVES, Share.OBSERVING.of(budget));
        this.candidates = investigation.candidates(Share.ALL_EDITS.of(budget));
        for (int at = 0; at < investigation.symptoms().size(); at++) {
            targets.set(at, wanted.contains(investigation.symptoms().get(at).finding()));
        }
        this.needsAll = wanted.get(0).diagnostic().isError();
    }

    /** Tries further edits, the likeliest first, until none is left that could beat those that have passed. */
    void fill(Budget budget) {
        while (tried < candidates.size()
                && (passing.isEmpty()
                        || tried < LEAST_TRIALS
                        || candidates.get(tried).clues().score() > bestPrior - HOPELESS)) {
            if (budget.isExhausted()) {
                break;
            }
            tryOut(candidates.get(tried), tried, budget);
            tried++;
        }
        isCutShort = tried < candidates.size() && budget.isExhausted();
    }

    private void tryOut(EditSpace.Candidate candidate, int rank, Budget budget) {
        bench.tryOut(candidate, Share.ONE_TRIAL.of(budget))
                .filter(trial -> trial.clues().get(Clue.ENDS_AT_ONCE) == 0)
                .ifPresent(trial -> {
                    BitSet missed = (BitSet) targets.clone();
                    missed.andNot(trial.cured());
                    if (trial.playsWell()
                            && (needsAll ? missed.isEmpty() : trial.cured().intersects(targets))) {
                        passing.add(
                                new Entry(candidate, rank, trial, trial.clues().score()));
                        bestPrior = Math.max(bestPrior, candidate.clues().score());
                    } else if (needsAll
                            && rank < LEAST_TRIALS
                            && trial.cured().intersects(targets)
                            && (trial.clues().get(Clue.NEW_FAULT) == 0
                                    || trial.clues().get(Clue.FORBIDS_WITNESS) == 0)) {
                        // A fault may have kept play from getting as far as the next.
                        partial.add(trial);
                    }
                });
        // Each part of a budget is asked whenever the whole is.
        budget.closeParts();
    }

    /** The best edit that passes every counterexample so far, and plays differently from those that were accepted. */
    Optional<Trial> next(Budget budget) {
        while (!budget.isExhausted()) {
            if (passing.isEmpty() && shownViews.isEmpty()) {
                fill(budget);
            }
            Entry best = passing.poll();
            if (best == null) {
                break;
            }
            if (bench.isStale(best.trial())) {
                tryOut(best.candidate(), best.rank(), budget);
            } else if (!shownViews.contains(best.trial().view())) {
                return Optional.of(best.trial());
            }
        }
        isCutShort |= budget.isExhausted();
        return Optional.empty();
    }

    void accept(Trial trial) {
        shownViews.add(trial.view());
    }

    /** A full analysis has found these in a version that passed. */
    void refute(Trial trial, List<Finding> findings) {
        partial.add(trial);
        findings.stream()
                .filter(Examination::breaksPlay)
                .flatMap(finding -> finding.witness().stream())
                .forEach(witness -> bench.addCounterexample(witness.play()));
    }

    /** The best edits that mend some of the faults, one for each rule. */
    List<Trial> partialCures(int most) {
        Set<Integer> rules = new HashSet<>();
        return partial.stream()
                .sorted(Comparator.comparingDouble(trial -> -trial.clues().score()))
                .filter(trial -> rules.add(trial.edit().rule().index()))
                .limit(most)
                .toList();
    }

    String describe(Trial trial) {
        return investigation.patcher().describe(trial.edit());
    }

    int listed() {
        return candidates.size();
    }

    int tried() {
        return tried;
    }

    boolean isCutShort() {
        return isCutShort;
    }
}
