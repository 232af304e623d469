package gdlanalyze.analyses.lint.rules.portability;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A {@code not} or {@code distinct} stands before what binds its variables, where players that go from left to right misread it. */
public final class LiteralOrder implements TextRule {
    @Override
    public Check rule() {
        return Check.LITERAL_ORDER;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        // In Epilog the order is part of the meaning, and ASP has no such players.
        for (SourceRule rule : context.sheet().dialect() == Dialect.KIF ? context.written() : List.<SourceRule>of()) {
            List<Formula> body = rule.body();
            List<Formula> ordered = body.size() < 2 ? body : Ordering.bindersFirst(body);
            for (int i = 0; i < body.size(); i++) {
                if (!ordered.get(i).span().equals(body.get(i).span())) {
                    report.accept(finding(context, body, ordered, i));
                    break;
                }
            }
        }
    }

    private static Finding finding(LintContext context, List<Formula> body, List<Formula> ordered, int early) {
        Set<Variable> unbound = Ordering.needs(body.get(early));
        body.subList(0, early).forEach(formula -> unbound.removeAll(formula.binds()));
        List<Finding.Edit> edits = new ArrayList<>();
        for (int i = early; i < body.size(); i++) {
            edits.add(new Finding.Edit(
                    body.get(i).span(), context.text().of(ordered.get(i).span())));
        }
        String message = context.sheet().spell(unbound.iterator().next())
                + " is tested here before a later condition gives it a value; "
                + "players that go from left to right get this wrong";
        return Finding.of(Check.LITERAL_ORDER.warning(body.get(early).span(), message))
                .fixedBy(edits);
    }
}
