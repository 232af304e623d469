package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A fluent is read without {@code true}, or a relation with it. Each is reported once, where it is first read. */
public final class FluentRelationMixup implements TextRule {
    @Override
    public Check rule() {
        return Check.FLUENT_RELATION_MIXUP;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Set<Signature> reported = new HashSet<>();
        for (SourceRule rule :
                context.sheet().dialect() == Dialect.EPILOG ? List.<SourceRule>of() : context.written()) {
            for (Literal.Atom atom : rule.atoms()) {
                Struct inner =
                        atom.relation().equals(Keywords.TRUE) && atom.atom().arg(0) instanceof Struct fluent
                                ? fluent
                                : null;
                String message;
                if (context.isUndefined(atom.relation())
                        && context.fluentNames().contains(atom.relation())) {
                    message = context.quote(atom.atom().name())
                            + " is a fluent, not a relation, so this never holds; write "
                            + context.sheet().spell(Keywords.atom(Keywords.TRUE, atom.atom()));
                } else if (inner != null && isOnlyARelation(inner, context)) {
                    message = context.quote(inner.name()) + " is a relation, not a fluent, so this never holds; write "
                            + context.sheet().spell(inner) + " without 'true'";
                } else {
                    continue;
                }
                context.followUps().blame(rule, atom);
                if (reported.add(inner == null ? atom.relation() : inner.signature())) {
                    report.accept(Finding.of(Check.FLUENT_RELATION_MIXUP.warning(atom.span(), message)));
                }
            }
        }
    }

    private static boolean isOnlyARelation(Struct term, LintContext context) {
        Struct any = Keywords.atom(Keywords.TRUE, term.signature().generalAtom());
        return !context.rulesOf(term.signature()).isEmpty()
                && context.domains()
                        .map(domains -> !domains.atoms().admits(any))
                        .orElseGet(() -> context.givers(any).isEmpty());
    }
}
