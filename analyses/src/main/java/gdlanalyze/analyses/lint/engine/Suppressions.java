package gdlanalyze.analyses.lint.engine;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Comments such as {@code ; gdl-analyze: ignore dead-rule}, which cover one rule of the game, or with {@code ignore-file} all. */
final class Suppressions {

    public static final Check RULE = new Check("unused-suppression", Check.Group.COMMENT);
    static final String MARK = "gdl-analyze:";
    private static final Pattern DIRECTIVE = Pattern.compile(MARK + "\\s*(\\S*)(.*?)(\\s--.*)?$");
    private static final Span EVERYWHERE = new Span(1, 1, Integer.MAX_VALUE, 1);

    /** One lint rule that a comment turns off within a span. */
    private record Suppression(Check check, Span scope, Span comment) {}

    private final List<Suppression> suppressions = new ArrayList<>();
    private final List<Finding> mistakes = new ArrayList<>();

    Suppressions(RuleSheet sheet, SourceText text) {
        for (int number = 1; number <= text.lines(); number++) {
            String line = text.line(number);
            int comment = line.indexOf(sheet.dialect().commentMark());
            Matcher directive = DIRECTIVE.matcher(line);
            if (comment >= 0 && directive.find(comment)) {
                Span span = new Span(
                        number,
                        line.codePointCount(0, directive.start()) + 1,
                        number,
                        line.codePointCount(0, line.length()) + 1);
                read(directive.group(1), directive.group(2).strip(), span, sheet);
            }
        }
    }

    /** Removes what is suppressed. Adds a note for each comment that suppresses nothing, if its lint rule was applied in full. */
    void apply(List<Finding> findings, Set<Check> complete) {
        Set<Suppression> used = new HashSet<>();
        findings.removeIf(finding -> {
            // Hiding why a game was not analysed would make it look clean.

            List<Suppression> covering = suppressions.stream()
                    .filter(one -> !finding.isFatal()
                            && one.check().equals(finding.check())
                            && one.scope().contains(finding.diagnostic().span()))
                    .toList();
            used.addAll(covering);
            return !covering.isEmpty();
        });
        findings.addAll(mistakes);
        suppressions.stream()
                .filter(one -> !used.contains(one) && complete.contains(one.check()))
                .forEach(one -> findings.add(Finding.of(RULE.note(
                        one.comment(),
                        "this comment suppresses no finding of '" + one.check().id() + "'"))));
    }

    private void read(String verb, String names, Span comment, RuleSheet sheet) {
        if (!Set.of("ignore", "ignore-file").contains(verb) || names.isEmpty()) {
            mistake(comment, "expected 'ignore RULE, ...' or 'ignore-file RULE, ...' here");
            return;
        }
        Span scope = verb.equals("ignore") ? scope(comment.line(), sheet).orElse(comment) : EVERYWHERE;
        for (String name : names.split("[,\\s]+", -1)) {
            LintRules.named(name)
                    .ifPresentOrElse(
                            check -> suppressions.add(new Suppression(check, scope, comment)),
                            () -> mistake(comment, "there is no lint rule '" + name + "'"));
        }
    }

    /** The rules on the comment's own line, or else the next one. */
    private static Optional<Span> scope(int line, RuleSheet sheet) {
        List<Span> later = sheet.forms().stream()
                .map(Form::span)
                .filter(span -> span.endLine() >= line)
                .toList();
        return later.stream()
                .filter(span -> span.line() <= line)
                .reduce(Span::to)
                .or(() -> later.stream().findFirst());
    }

    private void mistake(Span comment, String message) {
        mistakes.add(Finding.of(RULE.warning(comment, message)));
    }

    /** Whether an edit takes away all that a comment covers, so that it would then cover the next rule. */
    boolean isOrphanedBy(Finding.Edit edit) {
        return edit.text().isBlank()
                && suppressions.stream().anyMatch(one -> edit.span().contains(one.scope()));
    }
}
