package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A rule reads a relation that no rule or fact defines. Each relation is reported once, where it is first read. */
final class UndefinedRelation implements LintRule {
    @Override
    public List<Diagnostic> check(Facts facts) {
        Map<Signature, Diagnostic> found = new LinkedHashMap<>();
        for (SourceRule rule : facts.sheet().rules()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (facts.isUndefined(atom.relation())) {
                    found.computeIfAbsent(
                            atom.relation(),
                            relation -> Check.UNDEFINED_RELATION.warning(
                                    atom.span(),
                                    "no rule or fact defines '" + facts.sheet().spell(relation.name()) + "'"
                                            + hint(relation, facts)));
                }
            }
        }
        return List.copyOf(found.values());
    }

    private static String hint(Signature relation, Facts facts) {
        List<String> sameArity = new ArrayList<>();
        for (Signature defined : facts.dependencies().defined()) {
            if (defined.name().equals(relation.name())) {
                return " with arity " + relation.arity() + ", so this never holds; it is defined with arity "
                        + defined.arity();
            }
            if (defined.arity() == relation.arity()) {
                sameArity.add(defined.name());
            }
        }
        return ", so it never holds"
                + NearNames.nearest(relation.name(), sameArity)
                        .map(near -> "; did you mean '" + facts.sheet().spell(near) + "'?")
                        .orElse("");
    }
}
