package gdlanalyze.analyses.lint.slips;

import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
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
public final class DuplicateLiteral implements LintRule {
    @Override
    public void check(Facts facts, Consumer<Finding> report) {
        facts.written().forEach(rule -> check(rule.body(), facts, report));
    }

    private static void check(List<Formula> formulas, Facts facts, Consumer<Finding> report) {
        Map<Struct, Formula> seen = new HashMap<>();
        for (int i = 0; i < formulas.size(); i++) {
            Formula formula = formulas.get(i);
            Formula first = seen.putIfAbsent(formula.asTerm(), formula);
            // The readers of the infix dialects can make two conditions equal that were written differently.
            boolean written = facts.sheet().dialect() == Dialect.KIF
                    || (first != null
                            && facts.text().of(first.span()).equals(facts.text().of(formula.span())));
            if (first != null && written && !first.span().equals(formula.span())) {
                report.accept(Finding.of(Check.DUPLICATE_LITERAL.warning(
                                formula.span(),
                                facts.sheet().spell(formula.asTerm())
                                        + " stands twice in this rule; was one meant to differ?"))
                        .also(first.span(), "the first")
                        .fixedBy(removal(formulas.get(i - 1).span(), formula.span(), facts)));
            } else if (formula instanceof Formula.Junction junction) {
                check(junction.operands(), facts, report);
            }
        }
    }

    /** Takes the gap before the condition too, unless a comment is in it. */
    private static List<Finding.Edit> removal(Span previous, Span span, Facts facts) {
        if (previous.compareTo(span) >= 0 || previous.contains(span)) {
            return List.of();
        }
        Span withGap = new Span(previous.endLine(), previous.endColumn(), span.endLine(), span.endColumn());
        char mark = facts.sheet().dialect().commentMark();
        if (facts.text().of(withGap).indexOf(mark) < 0
                && !facts.text().of(withGap).contains("/*")) {
            return List.of(new Finding.Edit(withGap, ""));
        }
        return facts.sheet().dialect() == Dialect.KIF && facts.text().of(span).indexOf(mark) < 0
                ? List.of(new Finding.Edit(span, ""))
                : List.of();
    }
}
