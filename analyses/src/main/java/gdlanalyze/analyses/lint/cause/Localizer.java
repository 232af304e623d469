package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.edit.Edit;
import gdlanalyze.analyses.lint.edit.EditSpace;
import gdlanalyze.analyses.lint.edit.Patcher;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives findings their causes. */
public final class Localizer {
    private static final int TEST_MOVES = 60;
    private static final int TRIALS = 64;
    private static final int TRIALS_PER_RULE = 6;
    private static final int MAX_CAUSES = 3;
    // In the units of a score, which is a logarithm of odds.
    private static final double CURED = 2;
    private static final double NOT_CURED = -3;
    private static final double UNTRIED = -1;
    private static final double OWN_TRAIL = 1;
    /** From this score an edit is worth naming, even if no trial has borne it out. */
    private static final double CONVINCING = 8;
    /** The share of the odds from which a place is worth naming, where a mistake is certain. */
    private static final double LIKELY = 0.05;
    /** The same for one that cures a finding which may be no mistake at all. */
    private static final double PLAUSIBLE = 4;

    private static final double NO_EDIT = -8;

    private final Investigation investigation;
    private final List<Lead> leads = new ArrayList<>();

    /** An edit, with its trial if it had one. */
    private record Lead(Edit edit, double score, Optional<Trial> trial) {}

    /** The leads at one rule, for one symptom. */
    private static final class Suspect {
        private double odds;
        private double best = Double.NEGATIVE_INFINITY;
        private Optional<Lead> lead = Optional.empty();
    }

    private Localizer(Investigation investigation) {
        this.investigation = investigation;
    }

    /** The same findings in the same order, with causes where they have any. */
    public static List<Finding> explain(List<Finding> findings, Investigation investigation, Budget budget) {
        if (investigation.symptoms().isEmpty()) {
            return findings;
        }
        Localizer localizer = new Localizer(investigation);
        investigation.observe(TEST_MOVES, Share.OBSERVING.of(budget));
        localizer.tryOut(investigation.candidates(Share.LIKELY_EDITS.of(budget)), budget);
        IdentityHashMap<Finding, List<Cause>> causes = new IdentityHashMap<>();
        for (int i = 0; i < investigation.symptoms().size(); i++) {
            causes.put(investigation.symptoms().get(i).finding(), localizer.causes(i));
        }
        return findings.stream()
                .map(finding -> finding.causedBy(causes.getOrDefault(finding, List.of())))
                .toList();
    }

    private void tryOut(List<EditSpace.Candidate> candidates, Budget budget) {
        boolean grave = investigation.symptoms().stream().anyMatch(Investigation::isGrave);
        Map<Integer, Integer> tries = new HashMap<>();
        int tried = 0;
        for (EditSpace.Candidate candidate : candidates) {
            double score = candidate.clues().score();
            // A few tries tell enough about one rule.
            if (tried < (grave ? TRIALS : TRIALS / 2)
                    && !budget.isExhausted()
                    && tries.merge(candidate.edit().rule().index(), 1, Integer::sum) <= TRIALS_PER_RULE) {
                tried++;
                Budget share = Share.ONE_TRIAL.of(budget);
                Optional<Trial> trial = investigation.bench().tryOut(candidate, share);

                if (trial.isPresent() || share.isExhausted()) {
                    leads.add(new Lead(
                            candidate.edit(),
                            trial.map(done -> done.clues().score()).orElse(score + UNTRIED),
                            trial));
                }
            } else {
                leads.add(new Lead(candidate.edit(), score + UNTRIED, Optional.empty()));
            }
        }
    }

    private List<Cause> causes(int position) {
        Symptom symptom = investigation.symptoms().get(position);
        Trail trail = investigation.trail(position);
        Map<Integer, Suspect> suspects = new LinkedHashMap<>();
        trail.rules()
                .forEach(rule -> suspects.computeIfAbsent(rule, unused -> new Suspect()).odds =
                        StrictMath.exp(NO_EDIT + trail.closeness(rule)));
        for (Lead lead : leads) {
            boolean cures =
                    lead.trial().isPresent() && lead.trial().get().cured().get(position);
            // Random play may well miss what a dead rule needs, so only a witness can show that an edit is no cure.
            boolean refuted = lead.trial().isPresent()
                    && !cures
                    && (symptom.finding().witness().isPresent() || symptom.isOfText());
            double score = lead.score()
                    + (cures ? CURED : refuted ? NOT_CURED : 0)
                    + OWN_TRAIL * trail.closeness(lead.edit().rule().index());
            Suspect suspect = suspects.computeIfAbsent(lead.edit().rule().index(), unused -> new Suspect());
            suspect.odds += StrictMath.exp(score);
            if (score > suspect.best && !refuted) {
                suspect.best = score;
                suspect.lead = Optional.of(lead);
            }
        }
        double all =
                suspects.values().stream().mapToDouble(suspect -> suspect.odds).sum();
        List<Cause> causes = suspects.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().odds))
                .flatMap(entry ->
                        describe(position, entry.getKey(), entry.getValue(), entry.getValue().odds >= LIKELY * all)
                                .stream())
                .limit(MAX_CAUSES)
                .toList();
        return causes.isEmpty()
                        && Investigation.isGrave(symptom)
                        && symptom.rule().isPresent()
                ? List.of(new Cause(
                        symptom.finding().diagnostic().span(), "the fault shows here, and no likelier place was found"))
                : causes;
    }

    /** Nothing, unless there is a fact to tell about the rule, or an edit with good evidence. For dead code, the place must be likely too. */
    private Optional<Cause> describe(int position, int rule, Suspect suspect, boolean isLikely) {
        Symptom symptom = investigation.symptoms().get(position);
        // That a row of a table was read tells nothing.
        Optional<Cause> fact = investigation
                .trail(position)
                .at(rule)
                .filter(unused -> symptom.isOfText() || !investigation.isRow(rule));
        boolean cures = suspect.lead
                .flatMap(Lead::trial)
                .filter(trial -> trial.cured().get(position))
                .isPresent();
        boolean guesses = isLikely
                && suspect.lead.isPresent()
                && ((suspect.best >= CONVINCING
                                && (investigation.trail(position).at(rule).isPresent()
                                        || (Investigation.isGrave(symptom)
                                                && symptom.finding().witness().isEmpty())))
                        || (cures
                                && (Investigation.isGrave(symptom)
                                        || symptom.finding().witness().isPresent()
                                        || suspect.best >= PLAUSIBLE)));
        if (!isLikely
                && symptom.finding().witness().isEmpty()
                && !Investigation.isGrave(symptom)
                && !symptom.isOfText()) {
            return Optional.empty();
        }
        Optional<Edit> edit = suspect.lead.filter(unused -> guesses).map(Lead::edit);
        if (edit.isEmpty()) {
            return fact;
        }
        String guess = "perhaps " + investigation.patcher().describe(edit.get());
        return Optional.of(new Cause(
                Patcher.place(edit.get()),
                fact.map(told -> told.message() + "; ")
                                .orElse(edit.get().addsRules() ? "something may be missing here; " : "")
                        + guess));
    }
}
