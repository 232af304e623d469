package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Printer;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes terms and rules as the author of one file does: with the same spelling, connectives and names of variables. */
final class TermWriter {
    private final SourceText text;
    private final RuleSheet sheet;
    private final boolean prefix;
    // The author's own text for each symbol and condition.
    private final Map<Term, String> phrases = new HashMap<>();
    private final Lazy<Map<Slot, List<Term>>> variables = new Lazy<>(this::findVariables);
    private final String not;
    private final String and;
    private final String period;

    TermWriter(SourceText text, RuleSheet sheet) {
        this.text = text;
        this.sheet = sheet;
        this.prefix = sheet.dialect() == Dialect.KIF;
        boolean periods = sheet.dialect() == Dialect.INFIX
                && sheet.forms().stream().anyMatch(form -> text.of(form.span()).endsWith("."));
        this.period = periods ? "." : "";
        List<String> nots = new ArrayList<>();
        List<String> ands = new ArrayList<>();
        for (WrittenRule rule : prefix ? List.<WrittenRule>of() : WrittenRule.all(sheet)) {
            rule.form().args().forEach(part -> learn(part, nots));
            List<Form> parts = rule.form().args();
            if (parts.size() > 2) {
                ands.add(text.of(rule.span()).contains("&") ? " & " : ", ");
            }
        }
        this.not = nots.isEmpty() ? periods ? "not " : "~" : nots.get(0);
        this.and = prefix ? " " : ands.isEmpty() ? periods ? ", " : " & " : ands.get(0);
    }

    private void learn(Form form, List<String> nots) {
        String written = text.of(form.span());
        if (isPlain(written) && !WrittenRule.isJunction(form.asTerm())) {
            phrases.putIfAbsent(form.asTerm(), written);
        }
        if (WrittenRule.isNegation(form.asTerm())) {
            Stream.of("~", "not ", "\\+ ")
                    .filter(mark -> written.startsWith(mark.strip()))
                    .forEach(nots::add);
        }
        form.args().forEach(part -> learn(part, nots));
    }

    /** Whether text can be copied to the middle of a line. */
    private boolean isPlain(String written) {
        return written.lines().count() <= 1
                && written.indexOf(sheet.dialect().commentMark()) < 0
                && !written.contains("/*");
    }

    String not() {
        return not;
    }

    String and() {
        return and;
    }

    /** A new rule as a part of a sentence. */
    String quote(Struct rule) {
        String written = newRule(rule, and);
        return written.substring(0, written.length() - period.length());
    }

    /** Like {@link #rule}, with the variables that the file has first at the same arguments. */
    String newRule(Struct rule, String between) {
        Map<Term, Term> names = new HashMap<>();
        for (Paths.Argument argument : Paths.arguments(WrittenRule.leaves(rule))) {
            if (argument.term() instanceof Variable && !names.containsKey(argument.term())) {
                variables.get().getOrDefault(argument.slot(), List.of()).stream()
                        .filter(name -> !names.containsValue(name))
                        .findFirst()
                        .ifPresent(name -> names.put(argument.term(), name));
            }
        }
        return rule(
                names.keySet().containsAll(rule.variables())
                        ? rule.substitute(variable -> names.getOrDefault(variable, variable))
                        : rule,
                between);
    }

    private Map<Slot, List<Term>> findVariables() {
        return WrittenRule.all(sheet).stream()
                .flatMap(rule -> Paths.arguments(WrittenRule.leaves(rule.term())).stream())
                .filter(argument -> argument.term() instanceof Variable
                        && !write(argument.term()).equals("_"))
                .collect(Collectors.groupingBy(
                        Paths.Argument::slot, Collectors.mapping(Paths.Argument::term, Collectors.toList())));
    }

    /** {@code between} stands between two conditions. If it breaks the line, so does the gap after the head. */
    String rule(Struct rule, String between) {
        List<String> parts = rule.args().stream().map(this::write).toList();
        String body = String.join(between, parts.subList(1, parts.size()));
        if (body.isEmpty()) {
            return parts.get(0) + period;
        }
        String gap = between.substring(between.stripTrailing().length());
        return prefix
                ? "(<= " + parts.get(0) + gap + body + ")"
                : parts.get(0) + (rule.name().equals(WrittenRule.RULE) ? " :-" : " ::") + gap + body + period;
    }

    String write(Term term) {
        if (prefix) {
            return Printer.prefix(term, sheet::spell);
        }
        String known = phrases.get(term);
        if (known != null) {
            return known;
        }
        if (!(term instanceof Struct struct)) {
            return term.toString().substring(1).toUpperCase(Locale.ROOT);
        }
        List<String> parts = struct.args().stream().map(this::write).toList();
        return switch (parts.isEmpty() ? "" : struct.name()) {
            case "" -> sheet.spell(struct.name());
            case "not" ->
                not
                        + (struct.arg(0) instanceof Struct inner && inner.name().equals("and")
                                ? "(" + parts.get(0) + ")"
                                : parts.get(0));
            case "and" -> String.join(and, parts);
            case "or" -> "(" + String.join(period.isEmpty() ? " | " : " ; ", parts) + ")";
            case Expression.TRANSITION -> String.join(" ==> ", parts);
            default -> sheet.spell(struct.name()) + "(" + String.join(",", parts) + ")";
        };
    }
}
