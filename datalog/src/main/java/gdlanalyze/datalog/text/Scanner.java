package gdlanalyze.datalog.text;

import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.store.TermOrder;
import java.math.BigInteger;
import java.util.List;

/** Splits a Datalog program into tokens, one at a time, since programs can have millions of facts. */
final class Scanner {
    /** The kinds of token. The text of a quoted name is what stands between the quotes. */
    enum Kind {
        NAME,
        QUOTED,
        NUMBER,
        VARIABLE,
        SYMBOL,
        END
    }

    // Longest first, where one begins with another.
    private static final List<String> SYMBOLS = List.of(
            "(", ")", ",", ".", ":-", "\\+", "\\==", "\\=", "!=", "<>", "<=", "=<", ">=", "==", "=", "<", ">", "!");

    private final String source;
    private int at;
    private int line = 1;
    private int lineStart;
    private int tokenStart;

    Kind kind = Kind.END;
    String text = "";

    Scanner(String source) {
        this.source = source;
        this.at = source.startsWith("\uFEFF") ? 1 : 0;
        this.lineStart = at;
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    Span span() {
        return new Span(line, tokenStart - lineStart + 1, line, at - lineStart + 1);
    }

    /** The present token as it is written. */
    String spelling() {
        return source.substring(tokenStart, at);
    }

    BadProgram error(String message) {
        return BadProgram.at(span(), message);
    }

    void advance() {
        skipBlank();
        tokenStart = at;
        char first = peek(0);
        if (at == source.length()) {
            set(Kind.END, "");
        } else if (isDigit(first) || (first == '-' && isDigit(peek(1)))) {
            number();
        } else if (Character.isLetter(first) || first == '_') {
            while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_') {
                at++;
            }
            set(first == '_' || Character.isUpperCase(first) ? Kind.VARIABLE : Kind.NAME, spelling());
        } else if (first == '"' || first == '\'') {
            quoted(first);
        } else {
            symbol(first);
        }
    }

    private void set(Kind nextKind, String nextText) {
        kind = nextKind;
        text = nextText;
    }

    private char peek(int ahead) {
        return at + ahead < source.length() ? source.charAt(at + ahead) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private void number() {
        do {
            at++;
        } while (isDigit(peek(0)));
        String digits = spelling();
        set(Kind.NUMBER, TermOrder.isInteger(digits) ? digits : new BigInteger(digits).toString());
    }

    private void quoted(char quote) {
        StringBuilder name = new StringBuilder();
        for (at++; peek(0) != quote; at++) {
            at += peek(0) == '\\' && (peek(1) == quote || peek(1) == '\\') ? 1 : 0;
            if (at == source.length() || peek(0) == '\n' || peek(0) == '\r') {
                set(Kind.SYMBOL, ".");
                throw error("this quote is not closed on its line");
            }
            name.append(peek(0));
        }
        at++;
        set(Kind.QUOTED, name.toString());
    }

    private void symbol(char first) {
        for (int i = 0; i < SYMBOLS.size(); i++) {
            String symbol = SYMBOLS.get(i);
            if (symbol.charAt(0) == first && source.startsWith(symbol, at)) {
                at += symbol.length();
                set(Kind.SYMBOL, symbol);
                return;
            }
        }
        at += Character.charCount(source.codePointAt(at));
        set(Kind.SYMBOL, spelling());
        throw error("unexpected '" + text + "'"
                + switch (text) {
                    case "-" -> peek(0) == '>' ? "; Prolog's '->' is not supported" : "; there is no arithmetic";
                    case "+", "*", "/" -> "; there is no arithmetic";
                    case ";", "|" -> "; disjunction is not supported, so write a rule for each case";
                    case "[" -> "; lists are not supported";
                    default -> "";
                });
    }

    private void skipBlank() {
        while (at < source.length()) {
            char next = peek(0);
            if (next == '%' || (next == '/' && peek(1) == '/')) {
                while (at < source.length() && peek(0) != '\n' && peek(0) != '\r') {
                    at++;
                }
            } else if (next == '/' && peek(1) == '*') {
                skipBlockComment();
            } else if (Character.isWhitespace(next) || next == '\u00A0') {
                step();
            } else {
                return;
            }
        }
    }

    private void skipBlockComment() {
        int end = source.indexOf("*/", at + 2);
        if (end < 0) {
            tokenStart = at;
            at = source.length();
            throw error("this comment is never closed");
        }
        while (at < end + 2) {
            step();
        }
    }

    private void step() {
        char passed = source.charAt(at++);
        if (passed == '\n' || (passed == '\r' && peek(0) != '\n')) {
            line++;
            lineStart = at;
        }
    }
}
