package gdlanalyze.analyses.lint.rules.portability;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Prefix forms whose meaning is clear, but which common players do not read. */
public final class NonstandardSyntax implements TextRule {
    private static final Set<String> CONNECTIVES = Set.of("not", "or", "and", "distinct", "<=");

    @Override
    public Check rule() {
        return Check.NONSTANDARD_SYNTAX;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        if (context.sheet().dialect() != Dialect.KIF) {
            return;
        }
        context.sheet().forms().forEach(rule -> rule.forEach(form -> brackets(form, context, report)));
        Set<String> keywords = new HashSet<>();
        for (SourceRule rule : context.written()) {
            rule.body().forEach(formula -> nesting(formula, report));
            keywordsAsTerms(rule.head(), rule.headSpan(), keywords, context, report);
            rule.atoms().forEach(atom -> keywordsAsTerms(atom.atom(), atom.span(), keywords, context, report));
        }
    }

    private static void brackets(Form form, LintContext context, Consumer<Finding> report) {
        if (!(form instanceof Form.Group group && group.items().get(0) instanceof Form.Word first)) {
            return;
        }
        if (group.items().size() == 1 && !CONNECTIVES.contains(first.text().toLowerCase(Locale.ROOT))) {
            report.accept(Finding.of(Check.NONSTANDARD_SYNTAX.note(
                            form.span(),
                            "write " + first.text() + " without brackets; some players take (" + first.text()
                                    + ") for something else"))
                    .fixedBy(unwrap(form.span(), first.span(), context.text())));
        } else if (group.items().size() == 2 && first.text().equals("<=")) {
            report.accept(Finding.of(Check.NONSTANDARD_SYNTAX.note(
                            form.span(), "this rule has no body; write it as a fact, which every player reads"))
                    .fixedBy(unwrap(form.span(), group.items().get(1).span(), context.text())));
        }
    }

    /** Replaces a form by a part of it, unless that loses a comment. A symbol must not run into its neighbours. */
    private static List<Finding.Edit> unwrap(Span outer, Span inner, SourceText text) {
        String all = text.text();
        String kept = text.of(inner);
        if (text.of(outer).replace(kept, "").contains(";")) {
            return List.of();
        }
        boolean symbol = !kept.startsWith("(");
        int before = text.start(outer) - 1;
        int after = text.end(outer);
        String left = symbol && before >= 0 && !Character.isWhitespace(all.charAt(before)) && all.charAt(before) != '('
                ? " "
                : "";
        String right =
                symbol && after < all.length() && !Character.isWhitespace(all.charAt(after)) && all.charAt(after) != ')'
                        ? " "
                        : "";
        return List.of(new Finding.Edit(outer, left + kept + right));
    }

    private static void nesting(Formula formula, Consumer<Finding> report) {
        BiConsumer<Formula, String> warn =
                (where, message) -> report.accept(Finding.of(Check.NONSTANDARD_SYNTAX.warning(where.span(), message)));
        if (formula instanceof Formula.Not not) {
            if (not.operand() instanceof Formula.Distinct) {
                warn.accept(
                        not,
                        "some players refuse (not (distinct ...)); use one variable for both sides, or a relation of equal pairs");
            } else if (!(not.operand() instanceof Formula.Sentence)) {
                warn.accept(
                        not, "some players allow only an atom inside 'not'; give this condition a relation of its own");
            }
        } else if (formula instanceof Formula.Junction junction) {
            if (junction.all()) {
                warn.accept(junction, "GDL has no 'and'; list the conditions, or give them a relation of their own");
            } else if (junction.operands().isEmpty()) {
                warn.accept(junction, "an empty 'or' never holds, and some players refuse it");
            }
            for (Formula operand : junction.operands()) {
                if (!junction.all() && operand instanceof Formula.Junction inner && !inner.all()) {
                    warn.accept(
                            inner, "some players refuse an 'or' inside an 'or'; one 'or' can hold all the branches");
                }
                nesting(operand, report);
            }
        }
    }

    private static void keywordsAsTerms(
            Struct atom, Span span, Set<String> reported, LintContext context, Consumer<Finding> report) {
        for (Term arg : atom.args()) {
            arg.forEachPart(part -> {
                if (part instanceof Struct term
                        && (CONNECTIVES.contains(term.name())
                                || Keywords.named(term.name()).isPresent())
                        && reported.add(term.name())) {
                    report.accept(
                            Finding.of(
                                    Check.NONSTANDARD_SYNTAX.warning(
                                            span,
                                            "the keyword " + context.quote(term.name())
                                                    + " is used as a constant or function, which some players refuse; choose another name")));
                }
            });
        }
    }
}
