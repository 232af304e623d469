package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Each argument of a recursive atom must be ground, an argument of the head, or made of variables that atoms outside the
 * recursion bind. A breach is an error only where the rule wraps a term with nothing to stop it, and otherwise a warning.
 */
final class RecursionRestriction {
    private RecursionRestriction() {}

    static Collection<Diagnostic> check(RuleSheet sheet, List<Rule> program) {
        Map<Span, Diagnostic> problems = new LinkedHashMap<>();
        for (DependencyGraph.Component component : new DependencyGraph(program).components()) {
            for (Rule rule : component.rules()) {
                List<Literal.Atom> recursive = new ArrayList<>();
                List<Literal.Atom> others = new ArrayList<>();
                for (Literal.Atom atom : rule.atoms()) {
                    (component.relations().contains(atom.relation()) ? recursive : others).add(atom);
                }
                for (Literal.Atom atom : recursive) {
                    if (!atom.relation().isGenerated()
                            && Stream.of(rule.relation(), atom.relation()).noneMatch(sheet::isHelper)) {
                        breach(sheet, rule, atom, Rule.boundBy(others))
                                .ifPresent(problem -> problems.putIfAbsent(rule.origin(), problem));
                    }
                }
            }
        }
        return problems.values();
    }

    private static Optional<Diagnostic> breach(RuleSheet sheet, Rule rule, Literal.Atom atom, Set<Variable> limited) {
        for (Term arg : atom.atom().args()) {
            if (rule.head().args().contains(arg)) {
                continue;
            }
            for (Variable variable : arg.variables()) {
                if (limited.contains(variable)) {
                    continue;
                }
                String name = sheet.spell(variable);
                boolean grows = rule.head().depthOf(variable) > atom.atom().depthOf(variable);
                // With an instance of its own head as its only condition, the rule applies to each of its conclusions.
                boolean endless = grows && rule.body().size() == 1 && Unifier.subsumes(atom.atom(), rule.head());
                return Optional.of(
                        endless
                                ? Check.UNBOUNDED_RECURSION.error(
                                        atom.span(),
                                        "each round of this recursion wraps " + name + " in a larger term, without end")
                                : Check.UNBOUNDED_RECURSION.warning(
                                        atom.span(),
                                        name + " is bound only inside the recursion, which GDL forbids"
                                                + (grows
                                                        ? " because terms can grow without end"
                                                        : "; some players may loop")
                                                + "; bind it with a condition outside the recursion as well"));
            }
        }
        return Optional.empty();
    }
}
