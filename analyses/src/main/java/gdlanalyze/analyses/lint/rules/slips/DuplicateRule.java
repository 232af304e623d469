package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A rule or fact repeats an earlier one, but for the names of its variables and the order of its conditions. */
public final class DuplicateRule implements TextRule {

    public static final Check RULE = new Check("duplicate-rule", Check.Group.SLIP);
    /** What is left of a rule without its names of variables and its order. */
    private record Outline(Struct head, Set<Term> body) {}

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Map<Outline, SourceRule> seen = new HashMap<>();
        Map<Span, Integer> parts = new HashMap<>();
        context.written().forEach(rule -> parts.merge(rule.span(), 1, Integer::sum));
        for (SourceRule rule : context.written()) {
            SourceRule first = seen.putIfAbsent(outline(rule), rule);
            // A range or an update rule is read as several rules, of which the others may be needed.
            if (first != null && parts.getOrDefault(rule.span(), 0) == 1) {
                String message = rule.relation().equals(Keywords.ROLE)
                        ? "this role is declared twice; some players then expect two moves from it"
                        : "this " + (rule.body().isEmpty() ? "fact" : "rule") + " repeats the one on line "
                                + first.span().line() + "; was it meant to differ?";
                report.accept(Finding.of(RULE.warning(rule.span(), message))
                        .also(first.span(), "the first")
                        .fixedBy(removal(rule.span(), context)));
            }
        }
    }

    private static Outline outline(SourceRule rule) {
        if (rule.body().isEmpty()) {
            return new Outline(rule.head(), Set.of());
        }
        Map<Variable, Term> names = new HashMap<>();
        List<Term> parts = rule.asTerm()
                .substitute(variable -> names.computeIfAbsent(variable, unused -> new Variable("?" + names.size())))
                .args();
        return new Outline((Struct) parts.get(0), new HashSet<>(parts.subList(1, parts.size())));
    }

    /** Takes its whole lines, if nothing else is on them. A rule with a comment inside stays. */
    private static List<Finding.Edit> removal(Span span, LintContext context) {
        SourceText text = context.text();
        if (text.of(span).indexOf(context.sheet().dialect().commentMark()) >= 0
                || text.of(span).contains("/*")) {
            return List.of();
        }
        Span lines = new Span(span.line(), 1, span.endLine() + 1, 1);
        boolean alone = span.endLine() < text.lines() && text.of(lines).strip().equals(text.of(span));
        return List.of(new Finding.Edit(alone ? lines : span, ""));
    }
}
