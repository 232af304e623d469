package gdlanalyze.reports.api;

/** Keeps text from being read as HTML or XML. */
public final class Markup {
    private Markup() {}

    /** Fit for an element or a quoted attribute. A character that XML forbids becomes a question mark. */
    public static String escape(Object value) {
        StringBuilder text = new StringBuilder();
        value.toString().codePoints().forEach(code -> {
            boolean forbidden = (code < ' ' && code != '\n' && code != '\t')
                    || (code >= 0xD800 && code <= 0xDFFF)
                    || code == 0xFFFE
                    || code == 0xFFFF;
            text.append(forbidden ? "?" : "<>&\"'".indexOf(code) >= 0 ? "&#" + code + ";" : Character.toString(code));
        });
        return text.toString();
    }
}
