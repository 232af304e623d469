package gdlanalyze.analyses.lint.repair;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.cause.Investigation;
import gdlanalyze.analyses.lint.cause.Trial;
import gdlanalyze.analyses.lint.edit.Clue;
import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for one edit that mends a game, and else for a few in a row, of which each mends a part. */
public final class RepairSearch {
    private static final int MAX_REPAIRS = 5;
    private static final int MAX_EDITS = 3;
    private static final int MAX_BEGINNINGS = 2;
    private static final int LEAST_PLAYS = 4;
    private static final int MAX_EXAMINED = 12;
    /** A repair whose odds are this far below those of the best, as a logarithm, would only distract. */
    private static final double FAR_WORSE = 9;

    private final Examination original;
    private final Examination.Examiner examiner;
    private int listed;
    private int tried;
    private int examined;
    private boolean isCutShort;

    private record Ranked(Repair repair, double score) {}

    private RepairSearch(Examination original, Examination.Examiner examiner) {
        this.original = original;
        this.examiner = examiner;
    }

    public static Repairs run(Examination original, Examination.Examiner examiner, Budget budget) {
        List<Check> targets =
                original.targets().stream().map(Finding::check).distinct().toList();
        if (targets.isEmpty()) {
            return Repairs.none(targets, Optional.empty());
        }
        RepairSearch search = new RepairSearch(original, examiner);
        Attempt<List<Repair>> found = Attempt.of(() -> search.mend(original, List.of(), budget));
        return new Repairs(
                found.result().orElse(List.of()),
                targets,
                search.listed,
                search.tried,
                search.examined,
                found.failure().or(() -> Optional.of(budget.stop()).filter(unused -> search.isCutShort)));
    }

    /** {@code done} describes the edits that have led to this version. */
    private List<Repair> mend(Examination broken, List<String> done, Budget budget) {
        Investigation investigation = broken.investigator().apply(budget);
        Shortlist shortlist = new Shortlist(investigation, broken.targets(), budget);
        shortlist.fill(Share.ALL_TRIALS.of(budget));
        List<Repair> found = examine(shortlist, done, budget);
        listed += shortlist.listed();
        tried += shortlist.tried();
        isCutShort |= shortlist.isCutShort();
        for (Trial partial : done.size() + 1 < MAX_EDITS ? shortlist.partialCures(MAX_BEGINNINGS) : List.<Trial>of()) {
            if (found.isEmpty() && !budget.isExhausted()) {
                Examination better = examine(partial, budget);
                if (!better.targets().isEmpty()
                        && (done.isEmpty()
                                || better.targets().size() < broken.targets().size())
                        && !better.losesAFeature(original, Optional.empty())) {
                    found = Attempt.of(() -> mend(
                                    better, with(done, shortlist.describe(partial)), Share.FURTHER_EDITS.of(budget)))
                            .result()
                            .orElse(List.of());
                }
            }
        }
        return found;
    }

    private List<Repair> examine(Shortlist shortlist, List<String> done, Budget budget) {
        List<Ranked> accepted = new ArrayList<>();
        // The test plays count as sound in spite of a slip, and know nothing of the version before an earlier edit.
        boolean compares =
                done.isEmpty() && original.targets().get(0).diagnostic().isError();
        for (int turn = 0;
                turn < MAX_EXAMINED + (accepted.isEmpty() ? MAX_EXAMINED : 0) && !budget.isExhausted();
                turn++) {
            Optional<Trial> next = shortlist.next(Share.RETRIALS.of(budget));
            if (next.isEmpty() || accepted.size() > MAX_REPAIRS) {
                break;
            }
            Trial trial = next.get();
            Examination result = examine(trial, budget);
            if (result.fails(original)) {
                shortlist.refute(trial, result.findings());
            } else if (isBorneOut(trial, result)
                    && !result.losesAFeature(
                            original,
                            Optional.of(trial.edit().rule().span())
                                    .filter(unused ->
                                            done.isEmpty() && !trial.edit().addsRules()))) {
                shortlist.accept(trial);
                accepted.add(new Ranked(
                        new Repair(
                                String.join(", and ", with(done, shortlist.describe(trial))),
                                trial.text(),
                                result.proved(),
                                compares ? trial.soundPlays() : 0,
                                compares ? trial.keptPlays() : 0,
                                result.complaints()),
                        new Clues()
                                .add(trial.clues(), 1)
                                .add(Clue.UNPROVED, !result.proved())
                                .add(Clue.LEAVES_NO_WIN, result.lostWins(original) > 0)
                                .add(Clue.WARNINGS_LEFT, StrictMath.log1p((double)
                                        result.loud().count()))
                                .score()));
            }
        }
        accepted.sort(Comparator.comparingDouble(ranked -> -ranked.score()));
        return accepted.stream()
                .limit(MAX_REPAIRS)
                .filter(ranked -> ranked.score() > accepted.get(0).score() - FAR_WORSE)
                .map(Ranked::repair)
                .toList();
    }

    /** Without a proof, an edit that only steers the witness elsewhere may well leave the fault for another play to find. */
    private static boolean isBorneOut(Trial trial, Examination result) {
        return result.proved()
                || (trial.clues().get(Clue.DIVERTS_RARE_WITNESS) == 0
                        && (trial.clues().get(Clue.FORBIDS_WITNESS) == 0 || trial.randomPlays() >= LEAST_PLAYS));
    }

    private Examination examine(Trial trial, Budget budget) {
        examined++;
        return examiner.examine(trial.text(), Share.ONE_EXAMINATION.of(budget));
    }

    private static List<String> with(List<String> done, String more) {
        return Stream.concat(done.stream(), Stream.of(more)).toList();
    }
}
