package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.store.TermOrder;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Finds the name that the author probably meant. */
public final class NearNames {
    private static final int LONGEST = 60;

    private NearNames() {}

    /** The nearest other name, if one is near enough to be a slip of the keyboard. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        int allowed = name.length() > LONGEST || TermOrder.isInteger(name) ? 0 : Math.min(2, name.length() / 3);
        return candidates.stream()
                .filter(other -> !other.equals(name) && Math.abs(other.length() - name.length()) <= allowed)
                .filter(other -> allowed > 0 && distance(name, other) <= allowed)
                .min(Comparator.comparingInt(other -> distance(name, other)));
    }

    /** Another name that differs only in characters which look alike, such as 0 and o. */
    public static Optional<String> lookalike(String name, Collection<String> candidates) {
        UnaryOperator<String> blur =
                text -> text.replace('0', 'o').replace('1', 'l').replace('-', '_');
        return candidates.stream()
                .filter(other -> !other.equals(name) && blur.apply(other).equals(blur.apply(name)))
                .findFirst();
    }

    /** The edit distance, in which swapping two neighbours is one edit. */
    public static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
