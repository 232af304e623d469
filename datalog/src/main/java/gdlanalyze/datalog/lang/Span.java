package gdlanalyze.datalog.lang;

import com.carrotsearch.hppc.BitMixer;
import java.util.Arrays;

/** A stretch of source text. Lines and columns count from 1, and the end column is one past the last character. */
public record Span(int line, int column, int endLine, int endColumn) implements Comparable<Span> {
    /** Stands for the whole file, and for generated code that has no source of its own. */
    public static final Span START = new Span(1, 1, 1, 1);

    /** From the start of this span to the end of a later one. */
    public Span to(Span last) {
        return new Span(line, column, last.endLine, last.endColumn);
    }

    public boolean contains(Span other) {
        return (line < other.line || (line == other.line && column <= other.column))
                && (endLine > other.endLine || (endLine == other.endLine && endColumn >= other.endColumn));
    }

    // Written out because the generated methods link slowly.
    @Override
    public boolean equals(Object other) {
        return other instanceof Span that && compareTo(that) == 0;
    }

    @Override
    public int hashCode() {
        // Mixed well, since the immutable sets of the JDK are slow on runs of neighbouring hashes.
        return BitMixer.mix(((line * 8191 + column) * 31 + endColumn) * 8191 + endLine);
    }

    @Override
    public int compareTo(Span other) {
        int[] mine = {line, column, endLine, endColumn};
        return Arrays.compare(mine, new int[] {other.line, other.column, other.endLine, other.endColumn});
    }
}
