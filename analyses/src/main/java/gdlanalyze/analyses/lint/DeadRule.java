package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A rule whose conditions hold together in no reachable state. One that dies of something already reported is left out. */
final class DeadRule implements LintRule {
    @Override
    public List<Diagnostic> check(Facts facts) {
        Set<Span> dead = facts.ground().map(GroundGame::deadRules).orElse(Set.of());
        List<Diagnostic> found = new ArrayList<>();
        for (SourceRule rule : facts.sheet().rules()) {
            if (dead.contains(rule.span())
                    && !readsImpossible(rule, facts)
                    && !MoveNeverLegal.isNeverLegal(rule, facts)
                    && rule.atoms().stream().noneMatch(atom -> diesEarlier(atom, rule, dead, facts))) {
                found.add(Check.DEAD_RULE.warning(
                        rule.span(), "this rule never fires: its conditions hold together in no reachable state"));
            }
        }
        return found;
    }

    /** Whether the rule needs an undefined relation, or a fluent or a move that never occurs. */
    static boolean readsImpossible(SourceRule rule, Facts facts) {
        return rule.atoms().stream()
                .anyMatch(atom ->
                        atom.positive() && (facts.isUndefined(atom.relation()) || facts.isImpossible(atom.atom())));
    }

    /** Whether every rule that could give the atom is dead, and is not dead merely for want of this one. */
    private static boolean diesEarlier(Literal.Atom atom, SourceRule reader, Set<Span> dead, Facts facts) {
        List<Rule> givers = facts.dependencies().rulesOf(atom.relation()).stream()
                .filter(rule -> Unifier.mayOverlap(rule.head(), atom.atom()))
                .toList();
        return atom.positive()
                && !givers.isEmpty()
                && givers.stream().allMatch(rule -> dead.contains(rule.origin()))
                && facts.dependencies()
                        .chain(atom.relation(), reader.relation())
                        .isEmpty();
    }
}
