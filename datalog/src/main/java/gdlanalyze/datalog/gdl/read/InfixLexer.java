package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;

/** Splits infix GDL or Epilog into names and operators. */
final class InfixLexer {
    // Each comes before any that it starts with.
    private static final List<String> OPERATORS =
            List.of("==>", "\\==", "=:=", "=\\=", ":-", "::", "\\+", "\\=", "!=", "==", "=<", "=>", "<=", ">=", "..");

    /** What a token is. */
    enum Kind {
        NAME,
        VARIABLE,
        OPERATOR,
        END
    }

    /** A token. A quoted name is given without its quotes. */
    record Lexeme(Kind kind, String text, Span span) {
        boolean is(String operator) {
            return kind == Kind.OPERATOR && text.equals(operator);
        }
    }

    private final String text;
    private final String nameMarks;
    private int at;
    private int line = 1;
    private int column = 1;

    private InfixLexer(String text, Dialect dialect) {
        this.text = text;
        this.nameMarks = dialect == Dialect.EPILOG ? "_./*+-" : "_";
        this.at = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** The tokens, and then one that marks the end. */
    static List<Lexeme> lexemes(String text, Dialect dialect) {
        return new InfixLexer(text, dialect).run();
    }

    private List<Lexeme> run() {
        List<Lexeme> found = new ArrayList<>();
        while (at < text.length()) {
            if (text.charAt(at) == '%') {
                advanceTo(lineEnd());
            } else if (text.startsWith("/*", at) && text.indexOf("*/", at + 2) >= 0) {
                advanceTo(text.indexOf("*/", at + 2) + 2);
            } else if (Lexer.isSpace(text.charAt(at))) {
                advanceTo(at + 1);
            } else {
                found.add(lexeme());
            }
        }
        Span last = found.isEmpty() ? Span.START : found.get(found.size() - 1).span();
        found.add(new Lexeme(Kind.END, "", last));
        return found;
    }

    private Lexeme lexeme() {
        int first = text.codePointAt(at);
        if (first == '\'' || first == '"') {
            int close = text.indexOf(first, at + 1);
            if (close > at + 1 && text.substring(at, close).lines().count() == 1) {
                return take(Kind.NAME, text.substring(at + 1, close), close + 1);
            }
        }
        int end = at;
        while (end < text.length() && isNamePart(text.codePointAt(end))) {
            end += Character.charCount(text.codePointAt(end));
        }
        // A period at the end of a name closes the clause.
        end -= end > at && text.charAt(end - 1) == '.' ? 1 : 0;
        if (end > at) {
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
