package gdlanalyze.analyses.lint.rules.dead;

import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.topdown.Prover;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions that a rule, or one branch of it, needs in any case, and the plain reasons for which they may fail to hold together. */
final class Conditions {
    private final List<Literal> required = new ArrayList<>();
    private final RuleSheet sheet;

    Conditions(SourceRule rule, Span part, LintContext context) {
        this.sheet = context.sheet();
        for (Formula formula : rule.body()) {
            boolean plain = !isCompound(formula);
            formula.forEachLiteral(true, literal -> {
                if (plain || literal.span().equals(part)) {
                    required.add(literal);
                }
            });
        }
    }

    private static boolean isCompound(Formula formula) {
        return formula instanceof Formula.Junction || (formula instanceof Formula.Not not && isCompound(not.operand()));
    }

    /** One that play never makes true. */
    Optional<String> unreachable(PlayContext played) {
        return atoms().filter(atom -> atom.positive() && played.isImpossible(atom.atom()))
                .findFirst()
                .map(atom -> sheet.spell(atom.atom()) + " holds in no reachable state");
    }

    /** A reason that is good in every state, reachable or not. */
    Optional<String> neverHold(RuleMachine machine) {
        return atoms().filter(atom -> atom.positive()
                        && atoms().anyMatch(other ->
                                !other.positive() && other.atom().equals(atom.atom())))
                .findFirst()
                .map(atom -> "it asks for " + sheet.spell(atom.atom()) + " and for its negation")
                .or(() -> Attempt.of(() -> staticKiller(machine)).result().flatMap(found -> found));
    }

    /** The first condition that leaves no solution, among those that are the same in every state. */
    private Optional<String> staticKiller(RuleMachine machine) {
        List<Literal> fixed = new ArrayList<>();
        Prover prover = machine.in(Set.of());
        for (Literal.Atom atom : atoms().toList()) {
            if (!machine.game().isDynamic(atom.relation())
                    && (atom.positive() || Rule.boundBy(fixed).containsAll(atom.variables()))) {
                fixed.add(atom);
                if (prover.conclusions(new Rule(Struct.of(Signature.generatedName("fires", 0)), fixed, Span.START))
                        .isEmpty()) {
                    return Optional.of(sheet.spell(atom.positive() ? atom.atom() : Struct.of("not", atom.atom()))
                            + " never holds" + (fixed.size() > 1 ? " with the facts before it" : ""));
                }
            }
        }
        return Optional.empty();
    }

    private Stream<Literal.Atom> atoms() {
        return required.stream().filter(Literal.Atom.class::isInstance).map(Literal.Atom.class::cast);
    }
}
