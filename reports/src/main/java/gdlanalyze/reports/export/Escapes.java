package gdlanalyze.reports.export;

import gdlanalyze.datalog.store.TermOrder;
import java.util.function.IntFunction;

/** Keeps the symbols of a game from being read as code in another language. */
final class Escapes {
    private Escapes() {}

    static boolean isSmallInteger(String symbol) {
        return symbol.length() < 10 && TermOrder.isInteger(symbol);
    }

    /** Letters and digits stay, and any other character becomes its code between underscores. No two symbols get the same. */
    static String identifier(String symbol) {
        StringBuilder text = new StringBuilder();
        symbol.codePoints()
                .forEach(code -> text.append(
                        code < 128 && Character.isLetterOrDigit(code)
                                ? Character.toString(code)
                                : "_" + Integer.toHexString(code) + "_"));
        return text.toString();
    }

    /** In quotes. The quote itself, the backslash and all but printable ASCII are written as {@code escape} gives their code. */
    static String quoted(String symbol, char quote, IntFunction<String> escape) {
        StringBuilder text = new StringBuilder().append(quote);
        symbol.codePoints()
                .forEach(code -> text.append(
                        code < ' ' || code > '~' || code == quote || code == '\\'
                                ? escape.apply(code)
                                : Character.toString(code)));
        return text.append(quote).toString();
    }

    /** For a language without escapes of its own. A symbol has no brackets, so these are free. */
    static String bracketed(int code) {
        return "(" + Integer.toHexString(code) + ")";
    }
}
