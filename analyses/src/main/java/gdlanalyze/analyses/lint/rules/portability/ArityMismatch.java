package gdlanalyze.analyses.lint.rules.portability;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One name stands with several numbers of arguments, as a relation or as a function. */
public final class ArityMismatch implements TextRule {

    public static final Check RULE = new Check("arity-mismatch", Check.Group.PORTABILITY);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Map<String, Map<Integer, List<Span>>> relations = new LinkedHashMap<>();
        Map<String, Map<Integer, List<Span>>> functions = new LinkedHashMap<>();
        BiConsumer<Struct, Span> visit = (atom, span) -> {
            // A relation that is read with the wrong arity is reported as undefined.
            if (!context.isUndefined(atom.signature())
                    && Keywords.named(atom.name()).isEmpty()) {
                note(relations, atom, span);
            }
            for (Term arg : atom.args()) {
                arg.forEachPart(part -> {
                    if (part instanceof Struct term && term.arity() > 0) {
                        note(functions, term, span);
                    }
                });
            }
        };
        for (SourceRule rule : context.written()) {
            if (context.sheet().dialect() == Dialect.EPILOG || !isObsoleteDeclaration(rule)) {
                visit.accept(rule.head(), rule.headSpan());
                rule.atoms().forEach(atom -> visit.accept(atom.atom(), atom.span()));
            }
        }
        relations.forEach((name, uses) -> compare(context, "relation", name, uses, report));
        functions.forEach((name, uses) -> compare(context, "function", name, uses, report));
    }

    private static boolean isObsoleteDeclaration(SourceRule rule) {
        return Keywords.named(rule.head().name())
                .filter(keyword -> !keyword.equals(rule.relation()))
                .isPresent();
    }

    private static void note(Map<String, Map<Integer, List<Span>>> uses, Struct term, Span span) {
        uses.computeIfAbsent(term.name(), unused -> new LinkedHashMap<>())
                .computeIfAbsent(term.arity(), unused -> new ArrayList<>())
                .add(span);
    }

    private static void compare(
            LintContext context, String kind, String name, Map<Integer, List<Span>> uses, Consumer<Finding> report) {
        // A tuple has no name, and any size.
        if (uses.size() == 1 || context.sheet().spell(name).isEmpty()) {
            return;
        }
        Map.Entry<Integer, List<Span>> usual = Collections.max(
                uses.entrySet(),
                Comparator.comparingInt(entry -> entry.getValue().size()));
        uses.forEach((arity, spans) -> {
            if (!arity.equals(usual.getKey())) {
                report.accept(Finding.of(RULE.warning(
                                context.sheet().locate(name, spans.get(0)),
                                "the " + kind + " " + context.quote(name) + " has arity " + arity + " here and "
                                        + usual.getKey() + " elsewhere; strict players refuse that"))
                        .also(context.sheet().locate(name, usual.getValue().get(0)), "with arity " + usual.getKey()));
            }
        });
    }
}
