package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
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
public final class UndefinedRelation implements TextRule {

    public static final Check RULE = new Check("undefined-relation", Check.Group.SLIP);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Set<Signature> reported = new HashSet<>();
        Map<String, Integer> arities = new HashMap<>();
        context.dependencies().defined().forEach(defined -> arities.putIfAbsent(defined.name(), defined.arity()));
        for (SourceRule rule : context.written()) {
            for (Literal.Atom atom : rule.atoms()) {
                Signature relation = atom.relation();
                if (context.isUndefined(relation) && !context.followUps().explains(atom)) {
                    context.followUps().blame(rule, atom);
                    if (reported.add(relation)) {
                        report.accept(Finding.of(RULE.warning(
                                atom.span(),
                                "no rule or fact defines " + context.quote(relation.name())
                                        + hint(relation, arities, context))));
                    }
                }
            }
        }
    }

    private static String hint(Signature relation, Map<String, Integer> arities, LintContext context) {
        if (arities.containsKey(relation.name())) {
            return " with arity " + relation.arity() + ", so this never holds; it is defined with arity "
                    + arities.get(relation.name());
        }
        return ", so it never holds"
                + context.suggest(relation.name(), context.dependencies().defined(), relation.arity());
    }
}
