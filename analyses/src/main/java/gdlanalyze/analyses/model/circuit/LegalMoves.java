package gdlanalyze.analyses.model.circuit;

import java.util.Arrays;

/** The legal moves of one role, listed for each of 64 lanes. */
public final class LegalMoves {
    private final int[] legal;
    private final int first;
    private final int end;
    private final int[] counts = new int[64];
    // The i-th move of a lane is at i * 64 + lane.
    private int[] moves = new int[64 * 16];

    private long able;
    private int total;

    private LegalMoves(Circuit circuit, int role) {
        this.legal = circuit.legal();
        this.first = circuit.firstMove()[role];
        this.end = circuit.firstMove()[role + 1];
    }

    /** One for each word of the lanes and each role. */
    public static LegalMoves[][] forAllLanes(Circuit circuit) {
        LegalMoves[][] all = new LegalMoves[BitParallelEvaluator.WORDS][circuit.roles()];
        for (LegalMoves[] ofWord : all) {
            Arrays.setAll(ofWord, role -> new LegalMoves(circuit, role));
        }
        return all;
    }

    /** Reads the lanes of one word that are in {@code mask}, and gives the work that it took. */
    public long collect(BitParallelEvaluator lanes, int word, long mask) {
        Arrays.fill(counts, 0);
        total = 0;
        able = 0;
        int rows = 0;
        for (int move = first; move < end; move++) {
            long bits = lanes.get(legal[move], word) & mask;
            if (bits == 0) {
                continue;
            }
            // No list has grown by more than one since the last move, so it is enough to look now and then.
            if (++rows * 64 > moves.length) {
                rows = Arrays.stream(counts).max().orElse(0) + 1;
                moves = rows * 128 > moves.length ? Arrays.copyOf(moves, moves.length * 2) : moves;
            }
            total += Long.bitCount(bits);
            able |= bits;
            for (; bits != 0; bits &= bits - 1) {
                int lane = Long.numberOfTrailingZeros(bits);
                moves[counts[lane]++ * 64 + lane] = move;
            }
        }
        return 3L * (end - first + total) + 64;
    }

    /** The lanes that have a move. */
    public long able() {
        return able;
    }

    /** The number of moves in all lanes together. */
    public int total() {
        return total;
    }

    public int count(int lane) {
        return counts[lane];
    }

    public int move(int lane, int index) {
        return moves[index * 64 + lane];
    }
}
