package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The same condition stands twice in one body or one {@code or}. Often the second was meant to differ. */
public final class DuplicateLiteral implements TextRule {

    public static final Check RULE = new Check("duplicate-literal", Check.Group.SLIP);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        context.written().forEach(rule -> check(rule.body(), context, report));
    }

    private static void check(List<Formula> formulas, LintContext context, Consumer<Finding> report) {
        Map<Struct, Formula> seen = new HashMap<>();
        for (int i = 0; i < formulas.size(); i++) {
            Formula formula = formulas.get(i);
            Formula first = seen.putIfAbsent(formula.asTerm(), formula);
            // The readers of the infix dialects can make two conditions equal that were written differently.
            boolean written = context.sheet().dialect() == Dialect.KIF
                    || (first != null
                            && context.text()
                                    .of(first.span())
                                    .equals(context.text().of(formula.span())));
            if (first != null && written && !first.span().equals(formula.span())) {
                report.accept(Finding.of(RULE.warning(
                                formula.span(),
                                context.sheet().spell(formula.asTerm())
                                        + " stands twice in this rule; was one meant to differ?"))
                        .also(first.span(), "the first")
                        .fixedBy(removal(formulas.get(i - 1).span(), formula.span(), context)));
            } else if (formula instanceof Formula.Junction junction) {
                check(junction.operands(), context, report);
            }
        }
    }

    /** Takes the gap before the condition too, unless a comment is in it. */
    private static List<Finding.Edit> removal(Span previous, Span span, LintContext context) {
        if (previous.compareTo(span) >= 0 || previous.contains(span)) {
            return List.of();
        }
        Span withGap = new Span(previous.endLine(), previous.endColumn(), span.endLine(), span.endColumn());
        char mark = context.sheet().dialect().commentMark();
        if (context.text().of(withGap).indexOf(mark) < 0
                && !context.text().of(withGap).contains("/*")) {
            return List.of(new Finding.Edit(withGap, ""));
        }
        return context.sheet().dialect() == Dialect.KIF
                        && context.text().of(span).indexOf(mark) < 0
                ? List.of(new Finding.Edit(span, ""))
                : List.of();
    }
}
