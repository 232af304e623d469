package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;

/** Groups tokens by their brackets, and goes on after those that do not match. */
final class Brackets {
    /** How deep brackets may nest. */
    static final int MAX_DEPTH = 500;

    private static final int MAX_ERRORS = 100;

    private final List<Token> tokens;
    private final List<Diagnostic> problems;
    private int at;

    private Brackets(List<Token> tokens, List<Diagnostic> problems) {
        this.tokens = tokens;
        this.problems = problems;
    }

    static List<Form> group(List<Token> tokens, List<Diagnostic> problems) {
        return new Brackets(tokens, problems).topLevel();
    }

    /** See {@link KifReader#readForm}. */
    static Form single(List<Token> tokens) {
        Brackets brackets = new Brackets(tokens, new ArrayList<>());
        int depth = 0;
        int end = 0;
        while (end < tokens.size() && (end == 0 || depth > 0) && depth <= MAX_DEPTH) {
            depth += brackets.change(end++);
        }
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("brackets nest more than " + MAX_DEPTH + " deep");
        }
        if (tokens.isEmpty() || depth != 0 || end < tokens.size()) {
            throw new IllegalArgumentException("it is not one form with matching brackets");
        }
        return brackets.form();
    }

    private List<Form> topLevel() {
        List<Form> forms = new ArrayList<>();
        while (at < tokens.size()) {
            if (problems.size() >= MAX_ERRORS) {
                problems.add(Check.LIMIT_EXCEEDED.error(
                        tokens.get(at).span(), "stopped reading here, after " + MAX_ERRORS + " errors"));
                break;
            }
            if (tokens.get(at).closes()) {
                String hint = forms.isEmpty() ? "" : "; the rule before it may have been closed too early";
                problems.add(Check.SYNTAX_ERROR.error(tokens.get(at++).span(), "this ')' closes nothing" + hint));
            } else if (!tokens.get(at).opens() || isWhole()) {
                forms.add(form());
            }
        }
        return forms;
    }

    /** Whether the group that starts here closes. If not, reports it and moves on to where reading can resume. */
    private boolean isWhole() {
        int depth = 0;
        int deepest = 0;
        // A rule never stands inside another form, so one that starts shows that this form was left open.
        for (int end = at; end < tokens.size() && (end == at || !startsRule(end)); end++) {
            depth += change(end);
            deepest = Math.max(deepest, depth);
            if (depth == 0) {
                if (deepest > MAX_DEPTH) {
                    problems.add(Check.LIMIT_EXCEEDED.error(
                            tokens.get(at).span(),
                            "brackets nest " + deepest + " deep here; the limit is " + MAX_DEPTH));
                    at = end + 1;
                }
                return deepest <= MAX_DEPTH;
            }
        }
        skipUnclosed();
        return false;
    }

    /** The author's layout tells where the form was meant to end: before the next one that is indented no further. */
    private void skipUnclosed() {
        Span start = tokens.get(at).span();
        String kind = startsRule(at) ? "rule" : "fact";
        int open = 1;
        for (at++; at < tokens.size() && !startsRule(at); at++) {
            Token token = tokens.get(at);
            if (token.opens() && token.firstOnLine() && token.span().column() <= start.column()) {
                break;
            }
            open += change(at);
        }
        Span last = tokens.get(at - 1).span();
        String count = open == 1 ? "a ')' is" : open + " ')' are";
        problems.add(Check.SYNTAX_ERROR.error(
                start.to(last),
                "this " + kind + " is never closed: " + count + " missing by the end of line " + last.line()));
    }

    private int change(int index) {
        return tokens.get(index).opens() ? 1 : tokens.get(index).closes() ? -1 : 0;
    }

    private boolean startsRule(int index) {
        return tokens.get(index).opens()
                && index + 1 < tokens.size()
                && tokens.get(index + 1).text().equals("<=");
    }

    private Form form() {
        Token first = tokens.get(at++);
        if (!first.opens()) {
            return new Form.Word(first.text(), first.span());
        }
        List<Form> items = new ArrayList<>();
        while (!tokens.get(at).closes()) {
            items.add(form());
        }
        return new Form.Group(items, first.span().to(tokens.get(at++).span()));
    }
}
