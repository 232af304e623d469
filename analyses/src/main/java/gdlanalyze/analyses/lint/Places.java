package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.machine.RuleMachine;
import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the rule that a finding about a play should stand at. If its allowance runs out, that is the first that could be responsible. */
public final class Places {
    private final RuleMachine machine;

    public Places(Behaviour behaviour) {
        this.machine = behaviour.machine();
    }

    public static String when(Judge.Witness witness) {
        return witness.play().length() == 0
                ? "in the initial state"
                : "after " + moves(witness.play().length());
    }

    public static String moves(int count) {
        return count + (count == 1 ? " move" : " moves");
    }

    /** The role that a witness is about. */
    public Struct role(Judge.Witness witness) {
        return machine.game().roles().get(witness.evidence().role().orElse(0));
    }

    /** The rule that derives an atom in the last state of a play. */
    public Span ruleDeriving(Struct atom, Judge.Witness witness) {
        return ruleFor(atom, () -> machine.in(Set.copyOf(witness.lastState())));
    }

    /** The rule that puts a fluent into the last state of a play. */
    public Span ruleSetting(Struct fluent, Judge.Witness witness) {
        int last = witness.play().length() - 1;
        return last < 0
                ? ruleFor(Keywords.atom(Keywords.INIT, fluent), () -> {})
                : ruleFor(
                        Keywords.atom(Keywords.NEXT, fluent),
                        () -> machine.in(
                                machine.statesOf(witness.play()).get(last),
                                witness.play().moves().get(last)));
    }

    public Span firstRule(Signature keyword, Struct role) {
        return firstRule(Keywords.atom(keyword, role, new Variable("?")));
    }

    /** The first rule whose head fits the atom, or else the first of its relation. */
    public Span firstRule(Struct atom) {
        List<SourceRule> rules = machine.game().sheet().rules().stream()
                .filter(rule -> rule.relation().equals(atom.signature()))
                .toList();
        return Stream.concat(rules.stream().filter(rule -> Unifier.mayOverlap(rule.head(), atom)), rules.stream())
                .findFirst()
                .map(SourceRule::span)
                .orElse(Span.START);
    }

    private Span ruleFor(Struct atom, Runnable prepare) {
        return Attempt.of(() -> {
                    prepare.run();
                    return machine.rulesDeriving(atom);
                })
                .result()
                .flatMap(rules -> rules.stream().findFirst())
                .orElseGet(() -> firstRule(atom));
    }
}
