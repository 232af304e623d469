package gdlanalyze.datalog.gdl;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Span;

/** The text of a rules file, addressed by lines and columns as the readers count them. */
public final class SourceText {
    private final String text;
    // Whether each character is one column.
    private final boolean narrow;
    private final IntArrayList starts = new IntArrayList();

    public SourceText(String text) {
        this.text = text;
        this.narrow = text.codePointCount(0, text.length()) == text.length();
        starts.add(text.startsWith("\uFEFF") ? 1 : 0);
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) == '\n' || (text.charAt(at) == '\r' && !text.startsWith("\n", at + 1))) {
                starts.add(at + 1);
            }
        }
    }

    public String text() {
        return text;
    }

    public int lines() {
        return starts.size();
    }

    /** A line without its end; empty past the last. */
    public String line(int number) {
        if (number > lines()) {
            return "";
        }
        int end = number == lines() ? text.length() : starts.get(number);
        while (end > starts.get(number - 1) && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return text.substring(starts.get(number - 1), end);
    }

    public int offset(int line, int column) {
        return narrow ? starts.get(line - 1) + column - 1 : text.offsetByCodePoints(starts.get(line - 1), column - 1);
    }

    public int start(Span span) {
        return offset(span.line(), span.column());
    }

    public int end(Span span) {
        return offset(span.endLine(), span.endColumn());
    }

    public String of(Span span) {
        return text.substring(start(span), end(span));
    }

    /** The first line end of the text, or a line feed. */
    public String lineEnd() {
        return lines() == 1 ? "\n" : text.substring(starts.get(0) + line(1).length(), starts.get(1));
    }
}
