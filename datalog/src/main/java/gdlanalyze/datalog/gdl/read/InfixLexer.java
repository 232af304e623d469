package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits infix GDL or Epilog into names and operators. */
final class InfixLexer {
    // Each comes before any that it starts with.
    private static final List<String> OPERATORS = List.of(
            "==>", "\\==", "=:=", "=\\=", "<!--", ":-", "::", ":=", "//", "#|", "\\+", "\\=", "!=", "==", "=<", "=>",
            "<=", ">=", "..");

    // What no condition starts with: another semicolon, prose, or a whole rule.
    private static final Pattern SURE_COMMENT =
            Pattern.compile(";(;|\\h*(?!not\\h)\\p{L}+\\h+(?!is\\h)\\p{L}|[^%.\\r\\n]*:-)");
    private static final Pattern ASP_COMMENT = Pattern.compile("%\\*\\s[\\s\\S]*?\\s\\*%");

    /** What a token is. */
    enum Kind {
        NAME,
        VARIABLE,
        OPERATOR,
        END
    }

    /** A token. A quoted name is given without its quotes, except in Epilog, where they are part of it. */
    record Lexeme(Kind kind, String text, Span span) {
        boolean is(String operator) {
            return kind == Kind.OPERATOR && text.equals(operator);
        }
    }

    private final String text;
    private final boolean epilog;
    private final String nameMarks;

    private final boolean usesSemicolonComments;
    private boolean metSemicolonComment;
    private boolean inBody;
    private int depth;
    private int at;
    private int line = 1;
    private int column = 1;

    private InfixLexer(String text, Dialect dialect, boolean usesSemicolonComments) {
        this.text = text;
        this.epilog = dialect == Dialect.EPILOG;
        this.nameMarks = epilog ? "_./*+-" : "_";
        this.usesSemicolonComments = usesSemicolonComments;
        this.at = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** The tokens, and then one that marks the end. */
    static List<Lexeme> lexemes(String text, Dialect dialect) {
        InfixLexer first = new InfixLexer(text, dialect, false);
        List<Lexeme> lexemes = first.run();
        return first.metSemicolonComment ? new InfixLexer(text, dialect, true).run() : lexemes;
    }

    private List<Lexeme> run() {
        List<Lexeme> found = new ArrayList<>();
        while (at < text.length()) {
            Matcher block = !epilog && text.startsWith("%*", at) && text.indexOf("*%", at) > 0
                    ? ASP_COMMENT.matcher(text).region(at, text.length())
                    : null;
            if (block != null && block.lookingAt()) {
                advanceTo(block.end());
            } else if (text.charAt(at) == '%' || (text.charAt(at) == ';' && !epilog && startsComment(found))) {
                metSemicolonComment |= text.charAt(at) == ';';
                advanceTo(lineEnd());
            } else if (!epilog && text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
                advanceTo(text.indexOf("*/", at + 2) + 2);
            } else if (epilog ? text.charAt(at) <= ' ' : Lexer.isSpace(text.charAt(at))) {
                advanceTo(at + 1);
            } else {
                Lexeme next = lexeme();
                boolean newClause = next.is(".")
                        || (next.kind() == Kind.NAME && !next.text().equals("is") && endsCondition(found));
                inBody = next.is(":-") || (inBody && !newClause);
                depth = next.is(".") ? 0 : Math.max(0, depth + (next.is("(") ? 1 : next.is(")") ? -1 : 0));
                found.add(next);
            }
        }
        Span last = found.isEmpty() ? Span.START : found.get(found.size() - 1).span();
        found.add(new Lexeme(Kind.END, "", last));
        return found;
    }

    /** A semicolon is "or" wherever it can be, except at the start of a line in a file that has such comments elsewhere. */
    private boolean startsComment(List<Lexeme> before) {
        // Inside brackets it may be the pooling of ASP, which must get its error.
        boolean betweenClauses = !inBody && depth == 0;
        return betweenClauses
                || !endsCondition(before)
                || (usesSemicolonComments && column == 1)
                || SURE_COMMENT.matcher(text).region(at, text.length()).lookingAt();
    }

    private static boolean endsCondition(List<Lexeme> tokens) {
        Lexeme last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
        return last != null
                && (last.is(")")
                        || (last.kind() != Kind.OPERATOR && !Set.of("not", "is").contains(last.text())));
    }

    private Lexeme lexeme() {
        int first = text.codePointAt(at);
        if ((first == '\'' && !epilog) || first == '"') {
            int close = text.indexOf(first, at + 1);
            if (close > at + 1 && text.substring(at, close).lines().count() == 1) {
                return take(
                        Kind.NAME, epilog ? text.substring(at, close + 1) : text.substring(at + 1, close), close + 1);
            }
        }
        int end = at;
        while (end < text.length() && isNamePart(text.codePointAt(end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        if (end > at && !(end == at + 1 && first == '.')) {
            return take(
                    Character.isUpperCase(first) || first == '_' ? Kind.VARIABLE : Kind.NAME,
                    text.substring(at, end),
                    end);
        }
        String operator = OPERATORS.stream()
                .filter(known -> text.startsWith(known, at))
                .findFirst()
                .orElse(Character.toString(first));
        return take(Kind.OPERATOR, operator, at + operator.length());
    }

    private boolean isNamePart(int character) {
        return Character.isLetterOrDigit(character) || nameMarks.indexOf(character) >= 0;
    }

    private Lexeme take(Kind kind, String spelled, int end) {
        int firstLine = line;
        int firstColumn = column;
        advanceTo(end);
        return new Lexeme(kind, spelled, new Span(firstLine, firstColumn, line, column));
    }

    private int lineEnd() {
        int end = at;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private void advanceTo(int end) {
        while (at < end) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            boolean ends = character == '\n' || (character == '\r' && !text.startsWith("\n", at));
            line += ends ? 1 : 0;
            column = ends ? 1 : column + 1;
        }
    }
}
