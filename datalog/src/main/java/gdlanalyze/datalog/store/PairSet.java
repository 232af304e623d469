package gdlanalyze.datalog.store;

import org.jspecify.annotations.Nullable;

/** A bit for each pair of terms. For a dense binary relation it stays in the cache, where a hash table would not. */
final class PairSet {
    /** Smaller relations are fast enough as they are. */
    static final int WORTHWHILE = 1 << 15;

    private static final int BITS_PER_ROW = 256;

    private final int side;
    private final long[] bits;

    private PairSet(int side) {
        this.side = side;
        this.bits = new long[(int) ((long) side * side / 64 + 1)];
    }

    /** The pairs of a relation, or null if the matrix would be much larger than the relation. */
    static @Nullable PairSet ifDense(Relation relation) {
        int side = 0;
        for (int row = 0; row < relation.size(); row++) {
            side = Math.max(side, Math.max(relation.get(row, 0), relation.get(row, 1)) + 1);
        }
        side += side / 16;
        if ((long) side * side > (long) BITS_PER_ROW * relation.size()) {
            return null;
        }
        PairSet pairs = new PairSet(side);
        for (int row = 0; row < relation.size(); row++) {
            pairs.add(relation.get(row, 0), relation.get(row, 1));
        }
        return pairs;
    }

    boolean covers(int[] pair) {
        return pair[0] < side && pair[1] < side;
    }

    /** Adds a pair, and says whether it was new. */
    boolean add(int first, int second) {
        long bit = (long) first * side + second;
        long word = bits[(int) (bit >> 6)];
        bits[(int) (bit >> 6)] = word | 1L << bit;
        return (word >>> bit & 1) == 0;
    }
}
