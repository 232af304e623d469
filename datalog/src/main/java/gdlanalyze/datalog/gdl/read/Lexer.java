package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Splits prefix GDL into brackets and symbols. A symbol is any run of other visible characters. */
final class Lexer {
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final int END_OF_FILE_MARK = 0x1A;

    private final String text;
    private final List<Diagnostic> problems;
    private int at;
    private int line = 1;
    private int column = 1;

    private Lexer(String text, List<Diagnostic> problems) {
        this.text = text;
        this.problems = problems;
        this.at = !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? 1 : 0;
    }

    static List<Token> tokens(String text, List<Diagnostic> problems) {
        return new Lexer(text, problems).run();
    }

    private List<Token> run() {
        List<Token> tokens = new ArrayList<>();
        int lastLine = 0;
        while (at < text.length()) {
            char next = text.charAt(at);
            if (next == ';') {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    advance();
                }
            } else if (isSpace(next)) {
                advance();
            } else if (Character.isISOControl(next)) {
                String code = String.format(Locale.ROOT, "U+%04X", (int) next);
                problems.add(Check.SYNTAX_ERROR.error(
                        new Span(line, column, line, column + 1),
                        "control character " + code + ": this is not a text file in UTF-8"));
                return List.of();
            } else {
                int start = at;
                int startColumn = column;
                advance();
                while (isSymbolPart(next) && at < text.length() && (isSymbolPart(text.charAt(at)) || splitsSymbol())) {
                    advance();
                }
                tokens.add(new Token(
                        text.substring(start, at), new Span(line, startColumn, line, column), line != lastLine));
                lastLine = line;
            }
        }
        return tokens;
    }

    /** A byte order mark is space where files were joined, but inside a symbol it is an invisible slip. */
    private boolean splitsSymbol() {
        return text.charAt(at) == BYTE_ORDER_MARK && at + 1 < text.length() && isSymbolPart(text.charAt(at + 1));
    }

    private void advance() {
        int character = text.codePointAt(at);
        at += Character.charCount(character);
        if (character == '\n' || (character == '\r' && !text.startsWith("\n", at))) {
            line++;
            column = 1;
        } else {
            column++;
        }
    }

    static boolean isSpace(char character) {
        if (character > ' ' && character < 0x7F) {
            return false;
        }
        return Character.isWhitespace(character)
                || Character.isSpaceChar(character)
                || character == BYTE_ORDER_MARK
                || character == END_OF_FILE_MARK;
    }

    private static boolean isSymbolPart(char character) {
        return character != '('
                && character != ')'
                && character != ';'
                && !isSpace(character)
                && !Character.isISOControl(character);
    }
}
