package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Takes the broken clauses out of a text that is still being written, so that the others can be checked. */
public final class Remainder {
    private Remainder() {}

    /** The text with only its comments, and the clauses that have none of the errors. Every character keeps its line and column. */
    public static String of(String source, RuleSheet read, List<Span> errors) {
        Dialect dialect = read.dialect();
        SourceText text = new SourceText(source);
        // A reader that refuses a whole file keeps none of its clauses.
        List<Form> clauses = read.forms().isEmpty() ? Sheets.clauses(source, dialect, new ArrayList<>()) : read.forms();
        Set<Span> broken = new HashSet<>();
        for (Span error : errors) {
            clauses.stream()
                    .map(Form::span)
                    .filter(clause -> !error.equals(Span.START) && clause.contains(error))
                    .forEach(broken::add);
            if (dialect == Dialect.KIF && text.of(error).equals(")")) {
                broken.addAll(closedTooEarly(clauses, error));
            }
        }
        Pattern gap = Pattern.compile("(" + dialect.commentMark() + ".*)|[^\\r\\n\\uFEFF]");
        UnaryOperator<String> blank =
                part -> gap.matcher(part).replaceAll(match -> match.group(1) == null ? " " : "$1");
        StringBuilder kept = new StringBuilder();
        int at = 0;
        for (Form clause : clauses) {
            if (!broken.contains(clause.span()) && text.start(clause.span()) >= at) {
                kept.append(blank.apply(source.substring(at, text.start(clause.span()))))
                        .append(text.of(clause.span()));
                at = text.end(clause.span());
            }
        }
        return kept.append(blank.apply(source.substring(at))).toString();
    }

    /** The last rule before a stray bracket, and what follows it, which may have been meant as its conditions. */
    private static List<Span> closedTooEarly(List<Form> clauses, Span stray) {
        List<Span> parts = new ArrayList<>();
        for (Form clause : clauses) {
            if (clause.span().compareTo(stray) < 0) {
                if (clause.name().equals("<=")) {
                    parts.clear();
                }
                parts.add(clause.span());
            }
        }
        return parts;
    }
}
