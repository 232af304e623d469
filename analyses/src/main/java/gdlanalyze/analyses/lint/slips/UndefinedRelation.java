package gdlanalyze.analyses.lint.slips;

import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A rule reads a relation that no rule or fact defines. Each relation is reported once, where it is first read. */
public final class UndefinedRelation implements LintRule {
    @Override
    public void check(Facts facts, Consumer<Finding> report) {
        Set<Signature> reported = new HashSet<>();
        Map<String, Integer> arities = new HashMap<>();
        facts.dependencies().defined().forEach(defined -> arities.putIfAbsent(defined.name(), defined.arity()));
        for (SourceRule rule : facts.written()) {
            for (Literal.Atom atom : rule.atoms()) {
                Signature relation = atom.relation();
                if (facts.isUndefined(relation) && !facts.causes().explains(atom)) {
                    facts.causes().blame(rule, atom);
                    if (reported.add(relation)) {
                        report.accept(Finding.of(Check.UNDEFINED_RELATION.warning(
                                atom.span(),
                                "no rule or fact defines " + facts.quote(relation.name())
                                        + hint(relation, arities, facts))));
                    }
                }
            }
        }
    }

    private static String hint(Signature relation, Map<String, Integer> arities, Facts facts) {
        if (arities.containsKey(relation.name())) {
            return " with arity " + relation.arity() + ", so this never holds; it is defined with arity "
                    + arities.get(relation.name());
        }
        return ", so it never holds"
                + facts.suggest(relation.name(), facts.dependencies().defined(), relation.arity());
    }
}
