package gdlanalyze.reports.api;

import java.util.stream.Collectors;

/** Keeps text from being read as HTML or XML. */
public final class Markup {
    private Markup() {}

    /** Fit for an element or a quoted attribute. */
    public static String escape(Object value) {
        return printable(value.toString())
                .codePoints()
                .mapToObj(code -> "<>&\"'".indexOf(code) >= 0 ? "&#" + code + ";" : Character.toString(code))
                .collect(Collectors.joining());
    }

    /** With a question mark for each character that XML forbids, even when escaped. */
    public static String printable(String text) {
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(code -> {
            boolean forbidden = (code < ' ' && code != '\n' && code != '\t')
                    || (code >= 0xD800 && code <= 0xDFFF)
                    || code == 0xFFFE
                    || code == 0xFFFF;
            result.appendCodePoint(forbidden ? '?' : code);
        });
        return result.toString();
    }
}
