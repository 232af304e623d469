package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rule describes a move, by allowing it or by reacting to it, that can be made in no reachable state. */
final class MoveNeverLegal implements LintRule {
    @Override
    public List<Diagnostic> check(Facts facts) {
        Map<Struct, Diagnostic> found = new LinkedHashMap<>();
        for (SourceRule rule : facts.usedRules()) {
            if (isNeverLegal(rule, facts) && !DeadRule.readsImpossible(rule, facts)) {
                report(new Struct(Keywords.DOES.name(), rule.head().args()), rule.headSpan(), facts, found);
            }
        }
        for (SourceRule rule : facts.usedRules()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.DOES)
                        && facts.isImpossible(atom.atom())
                        && !hasLegalRule(atom.atom(), facts)) {
                    report(atom.atom(), atom.span(), facts, found);
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** Whether this is a {@code legal} rule for moves that can never be made. */
    static boolean isNeverLegal(SourceRule rule, Facts facts) {
        return rule.relation().equals(Keywords.LEGAL)
                && facts.isImpossible(
                        new Struct(Keywords.DOES.name(), rule.head().args()));
    }

    /** Whether a {@code legal} rule for the move is itself reported, as the cause. */
    private static boolean hasLegalRule(Struct does, Facts facts) {
        return facts.sheet().rules().stream()
                .anyMatch(rule -> isNeverLegal(rule, facts)
                        && Unifier.overlap(new Struct(Keywords.LEGAL.name(), does.args()), rule.head()));
    }

    private static void report(Struct does, Span span, Facts facts, Map<Struct, Diagnostic> found) {
        String who =
                does.arg(0) instanceof Variable ? "any role" : facts.sheet().spell(does.arg(0));
        found.putIfAbsent(
                does,
                Check.MOVE_NEVER_LEGAL.warning(
                        span,
                        facts.sheet().spell(does.arg(1)) + " is never legal for " + who
                                + (facts.isImpossibleRole(does.arg(0))
                                        ? ", which is not a role"
                                        : " while play goes on")));
    }
}
