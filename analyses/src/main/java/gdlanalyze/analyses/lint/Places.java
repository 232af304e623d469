package gdlanalyze.analyses.lint;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the rule that a finding about a play should stand at. If its allowance runs out, that is the first that could be responsible. */
public final class Places {
    private final RuleMachine machine;

    public Places(PlayContext played) {
        this.machine = played.machine();
    }

    public static String when(WitnessValidator.Witness witness) {
        return witness.play().length() == 0
                ? "in the initial state"
                : "after " + moves(witness.play().length());
    }

    public static String moves(int count) {
        return count + (count == 1 ? " move" : " moves");
    }

    /** The role that a witness is about. */
    public Struct role(WitnessValidator.Witness witness) {
        return machine.game().roles().get(witness.evidence().role().orElse(0));
    }

    /** The rule that derives an atom in the last state of a play. */
    public Span ruleDeriving(Struct atom, WitnessValidator.Witness witness) {
        return ruleFor(asWritten(atom), () -> machine.in(Set.copyOf(witness.lastState())))
                .orElseGet(() -> firstRule(atom));
    }

    /** The rule that puts a fluent into the last state of a play. */
    public Span ruleSetting(Struct fluent, WitnessValidator.Witness witness) {
        Struct next = Keywords.atom(Keywords.NEXT, fluent);
        Struct init = Keywords.atom(Keywords.INIT, fluent);
        List<Set<Struct>> states =
                Attempt.of(() -> machine.statesOf(witness.play())).result().orElse(List.of());
        // Epilog's frame rule stands nowhere, so there the place is where the fluent last came from.
        for (int step = states.size() - 2; step >= 0; step--) {
            int move = step;
            Optional<Span> rule = ruleFor(
                    next,
                    () -> machine.in(states.get(move), witness.play().moves().get(move)));
            if (rule.isPresent() || !states.get(move).contains(fluent)) {
                return rule.orElseGet(() -> firstRule(next));
            }
        }
        return ruleFor(init, () -> {}).orElseGet(() -> firstRule(witness.play().length() == 0 ? init : next));
    }

    public Span firstRule(Signature keyword, Struct role) {
        return firstRule(Keywords.atom(keyword, role, new Variable("?")));
    }

    /** The first rule whose head fits the atom, or else the first of its relation. */
    public Span firstRule(Struct atom) {
        Struct written = asWritten(atom);
        List<SourceRule> rules = machine.game().sheet().rules().stream()
                .filter(rule -> rule.relation().equals(written.signature())
                        && !rule.span().equals(Span.START))
                .toList();
        return Stream.concat(rules.stream().filter(rule -> Unifier.mayOverlap(rule.head(), written)), rules.stream())
                .findFirst()
                .map(SourceRule::span)
                .orElse(Span.START);
    }

    /** Where a keyword only passes on the author's relation of the same name, as Epilog's do, the atom of that relation. */
    private Struct asWritten(Struct atom) {
        RuleSheet sheet = machine.game().sheet();
        for (SourceRule rule : sheet.rules()) {
            Unifier unifier = new Unifier();
            if (rule.generated() && unifier.unify(rule.head(), atom)) {
                for (Literal.Atom read : rule.atoms()) {
                    if (sheet.spell(read.atom().name()).equals(atom.name())
                            && !machine.game().graph().rulesOf(read.relation()).isEmpty()) {
                        return (Struct) unifier.resolve(read.atom());
                    }
                }
            }
        }
        return atom;
    }

    private Optional<Span> ruleFor(Struct atom, Runnable prepare) {
        return Attempt.of(() -> {
                    prepare.run();
                    return machine.rulesDeriving(atom);
                })
                .result()
                .flatMap(rules ->
                        rules.stream().filter(rule -> !rule.equals(Span.START)).findFirst());
    }
}
