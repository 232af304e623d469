package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.query.Cause;
import gdlanalyze.analyses.infer.query.Provenance;
import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.analyses.lint.rules.play.Deadlock;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.play.GoalAmbiguous;
import gdlanalyze.analyses.lint.rules.play.GoalMissing;
import gdlanalyze.analyses.lint.rules.play.GoalRange;
import gdlanalyze.analyses.lint.rules.play.UndeclaredFluent;
import gdlanalyze.analyses.lint.rules.play.UndeclaredMove;
import gdlanalyze.analyses.lint.sample.Shift;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules that led to a symptom, by provenance along its play, the nearest first. */
final class Trail {
    private static final int MAX_CAUSES = 20;
    private static final Variable ANY = new Variable("?");

    private final Map<Integer, Cause> causes = new LinkedHashMap<>();
    private final Map<Integer, Integer> ranks = new HashMap<>();
    private final List<Form> forms;

    Trail(Symptom symptom, List<Form> forms) {
        this.forms = forms;
        symptom.finding().related().forEach(related -> add(new Cause(related.span(), related.message())));
    }

    private void add(Cause cause) {
        WrittenRule.indexAt(forms, cause.span()).ifPresent(rule -> {
            causes.putIfAbsent(rule, cause);
            ranks.putIfAbsent(rule, ranks.size());
        });
    }

    Optional<Cause> at(int rule) {
        return Optional.ofNullable(causes.get(rule));
    }

    Set<Integer> rules() {
        return causes.keySet();
    }

    /** From 1 for the nearest rule down to 0 for one that had no part. */
    double closeness(int rule) {
        Integer rank = ranks.get(rule);
        return rank == null ? 0 : 1 / Math.sqrt(1 + rank / 3.0);
    }

    /** Walks back from the end of a play, and from the first state in which a place that seems to hold one value did not. */
    void follow(Symptom symptom, Play play, Optional<Shift> upset, RuleMachine machine) {
        Provenance provenance = along(play, machine);
        Attempt.run(() -> {
            ask(symptom, play, provenance, machine);
            upset.ifPresent(shift -> {
                if (shift.after().isEmpty()) {
                    provenance.whither(
                            shift.family().pattern(shift.before().get(0)),
                            shift.move().number());
                }
                shift.after()
                        .forEach(
                                fluent -> provenance.whence(fluent, shift.move().number()));
            });
        });
        provenance.causes(MAX_CAUSES).forEach(this::add);
    }

    /** For a game that is over before it begins, which explains any symptom. Gives the rules that end it. */
    List<Integer> followEnding(RuleMachine machine) {
        Provenance provenance = along(Play.of(List.of()), machine);
        provenance.why(Keywords.atom(Keywords.TERMINAL), 0);
        List<Cause> ending = provenance.causes(MAX_CAUSES);
        ending.forEach(
                cause -> add(new Cause(cause.span(), cause.message() + ", so the game is over before the first move")));
        return ending.stream()
                .map(cause -> WrittenRule.indexAt(forms, cause.span()).orElseThrow())
                .toList();
    }

    private Provenance along(Play play, RuleMachine machine) {
        return new Provenance(
                machine, play, span -> WrittenRule.indexAt(forms, span).isPresent());
    }

    private static void ask(Symptom symptom, Play play, Provenance provenance, RuleMachine machine) {
        int end = play.length();
        Game game = machine.game();
        Check check = symptom.finding().check();
        Optional<WitnessValidator.Evidence> evidence =
                symptom.finding().witness().map(WitnessValidator.Witness::evidence);
        Struct role =
                game.roles().get(evidence.map(shown -> shown.role().orElse(0)).orElse(0));
        List<Struct> terms = evidence.map(WitnessValidator.Evidence::terms).orElse(List.of());
        if (symptom.claim().isPresent()) {
            ask(symptom.claim().get(), play, provenance, game);
        } else if (check.equals(Deadlock.RULE)) {
            provenance.whyNot(Keywords.atom(Keywords.LEGAL, role, ANY), end);
            provenance.whyNot(Keywords.atom(Keywords.TERMINAL), end);
        } else if (check.equals(EndlessPlay.RULE)) {
            provenance.whyNot(Keywords.atom(Keywords.TERMINAL), end);
        } else if (check.equals(GoalMissing.RULE)) {
            provenance.whyNot(Keywords.atom(Keywords.GOAL, role, ANY), end);
            provenance.why(Keywords.atom(Keywords.TERMINAL), end);
        } else if (check.equals(GoalAmbiguous.RULE) || check.equals(GoalRange.RULE)) {
            terms.stream().limit(3).forEach(value -> provenance.why(Keywords.atom(Keywords.GOAL, role, value), end));
        } else if (check.equals(UndeclaredFluent.RULE)) {
            provenance.whence(terms.get(0), end);
            provenance.whyNot(Keywords.atom(Keywords.BASE, terms.get(0)), end);
        } else if (check.equals(UndeclaredMove.RULE)) {
            provenance.why(Keywords.atom(Keywords.LEGAL, role, terms.get(0)), end);
            provenance.whyNot(Keywords.atom(Keywords.INPUT, role, terms.get(0)), end);
        }
    }

    private static void ask(Claim claim, Play play, Provenance provenance, Game game) {
        int end = Math.max(0, play.length() - (claim.isAboutAMove(game) ? 1 : 0));
        if (claim.kind() == Claim.Kind.NEVER) {
            provenance.why(claim.atom(), end);
        } else if (claim.kind() == Claim.Kind.EXPECT
                && play.length() < claim.moves().size()) {
            provenance.whyNot(Keywords.atom(Keywords.LEGAL, ANY, claim.moves().get(end)), end);
            provenance.why(Keywords.atom(Keywords.TERMINAL), end);
        } else {
            provenance.whyNot(claim.atom(), end);
        }
    }

    /** For a symptom that no play shows: the rules that could give what its rule asks for, and so on down. */
    void spread(int start, Game game, Spelling spelling) {
        Map<Integer, List<SourceRule>> byForm = new HashMap<>();
        game.sheet()
                .rules()
                .forEach(rule -> WrittenRule.indexAt(game.sheet().forms(), rule.span())
                        .ifPresent(at -> byForm.computeIfAbsent(at, unused -> new ArrayList<>())
                                .add(rule)));
        Deque<SourceRule> pending = new ArrayDeque<>(byForm.getOrDefault(start, List.of()));
        Set<Span> met = new HashSet<>();
        while (!pending.isEmpty() && causes.size() < MAX_CAUSES) {
            SourceRule reader = pending.remove();
            for (Literal.Atom condition : reader.atoms()) {
                Signature relation = condition.relation();
                List<Signature> sources = relation.equals(Keywords.TRUE)
                        ? List.of(Keywords.NEXT, Keywords.INIT)
                        : List.of(relation.equals(Keywords.DOES) ? Keywords.LEGAL : relation);
                for (Rule giver : sources.stream()
                        .flatMap(source -> game.graph().rulesOf(source).stream())
                        .toList()) {
                    Struct wanted =
                            new Struct(giver.head().name(), condition.atom().args());
                    if ((!giver.body().isEmpty() || giver.relation().equals(Keywords.INIT))
                            && Unifier.mayOverlap(giver.head(), wanted)
                            && met.add(giver.origin())) {
                        // The helpers of a translation are followed, but not named.
                        if (!reader.generated()
                                && !giver.relation().isGenerated()
                                && !giver.origin().equals(reader.span())) {
                            add(new Cause(
                                    giver.origin(),
                                    "may give " + spelling.of(condition.atom()) + ", which line "
                                            + reader.span().line() + " asks about"));
                        }
                        WrittenRule.indexAt(game.sheet().forms(), giver.origin())
                                .ifPresent(at -> pending.addAll(byForm.getOrDefault(at, List.of())));
                    }
                }
            }
        }
    }
}
