package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rule tests a fluent that holds in no reachable state. */
final class FluentNeverTrue implements LintRule {
    @Override
    public List<Diagnostic> check(Facts facts) {
        Map<Struct, Diagnostic> found = new LinkedHashMap<>();
        for (SourceRule rule : facts.usedRules()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.TRUE) && facts.isImpossible(atom.atom())) {
                    String message = facts.sheet().spell(atom.atom().arg(0))
                            + " is true in no reachable state, so this condition "
                            + (atom.positive() ? "never" : "always") + " holds";
                    found.putIfAbsent(atom.atom(), Check.FLUENT_NEVER_TRUE.warning(atom.span(), message));
                }
            }
        }
        return List.copyOf(found.values());
    }
}
