package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits infix GDL or Epilog into names and operators. */
final class InfixLexer {
    // Each comes before any that it starts with.
    private static final List<String> OPERATORS = List.of(
            "==>", "\\==", "=:=", "=\\=", "<!--", ":-", "::", ":=", "//", "#|", "\\+", "\\=", "!=", "==", "=<", "=>",
            "<=", ">=", "..");

    private static final Pattern FINAL_PERIOD = Pattern.compile("^[^%;\\r\\n]*\\.\\h*([%;].*)?$", Pattern.MULTILINE);
    // A semicolon where no "or" can stand: on a line that starts with it or with a fact, doubled, or before prose.
    private static final Pattern SEMICOLON_COMMENT = Pattern.compile(
            "^\\uFEFF?(\\w[^%;:\\r\\n]*)?;|^[^%\\r\\n]*?;(;|\\h*(?!not\\h)\\p{L}+\\h+(?!is\\h)\\p{L})",
            Pattern.MULTILINE);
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

    private final boolean semicolonsAreComments;
    private int at;
    private int line = 1;
    private int column = 1;

    private InfixLexer(String text, Dialect dialect) {
        this.text = text;
        this.epilog = dialect == Dialect.EPILOG;
        this.nameMarks = epilog ? "_./*+-" : "_";
        boolean usesPeriods = FINAL_PERIOD.matcher(text).results().limit(2).count() > 1;
        this.semicolonsAreComments =
                !epilog && !usesPeriods && SEMICOLON_COMMENT.matcher(text).find();
        this.at = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** The tokens, and then one that marks the end. */
    static List<Lexeme> lexemes(String text, Dialect dialect) {
        return new InfixLexer(text, dialect).run();
    }

    private List<Lexeme> run() {
        List<Lexeme> found = new ArrayList<>();
        while (at < text.length()) {
            Matcher block = !epilog && text.startsWith("%*", at) && text.indexOf("*%", at) > 0
                    ? ASP_COMMENT.matcher(text).region(at, text.length())
                    : null;
            if (block != null && block.lookingAt()) {
                advanceTo(block.end());
            } else if (text.charAt(at) == '%' || (text.charAt(at) == ';' && startsComment(found))) {
                advanceTo(lineEnd());
            } else if (!epilog && text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
                advanceTo(text.indexOf("*/", at + 2) + 2);
            } else if (epilog ? text.charAt(at) <= ' ' : Lexer.isSpace(text.charAt(at))) {
                advanceTo(at + 1);
            } else {
                found.add(lexeme());
            }
        }
        Span last = found.isEmpty() ? Span.START : found.get(found.size() - 1).span();
        found.add(new Lexeme(Kind.END, "", last));
        return found;
    }

    /** Between two clauses a semicolon cannot mean "or". */
    private boolean startsComment(List<Lexeme> before) {
        return semicolonsAreComments
                || (!epilog
                        && (before.isEmpty() || before.get(before.size() - 1).is(".")));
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
