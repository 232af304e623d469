package gdlanalyze.analyses.play;

import com.carrotsearch.hppc.BitMixer;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.Stepper;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Depth-limited search for what one role can force, with all others against it and knowing its move. Values are in
 * hundredths of a point. States that a proved symmetry maps to each other share their entry in the table.
 */
final class AlphaBeta {
    static final int UNIT = 100;
    static final int TOP = Scores.BEST * UNIT;
    private static final int TABLE_WORDS = 1 << 20;

    /** What a search has shown about a state. It keeps the state, since a hash alone could mix two up. */
    private record Entry(long[] state, int depth, int least, int most) {}

    private final Stepper stepper;
    private final int role;
    private final int unclear;
    private final ToIntFunction<long[]> horizon;
    private final List<int[]> symmetries;
    private final @Nullable Entry[] table;
    // How often each move has caused a cut, so that it is tried early elsewhere.
    private final int[] history;
    private Budget budget = Budget.unlimited();
    private boolean metHorizon;

    /** {@code horizon} values the states at the depth limit, and {@code unclear} is the score of an ending without one goal. */
    AlphaBeta(Stepper stepper, int role, int unclear, ToIntFunction<long[]> horizon, List<int[]> symmetries) {
        this.stepper = stepper;
        this.role = role;
        this.unclear = unclear;
        this.horizon = horizon;
        this.symmetries = symmetries;
        this.table =
                new Entry[Integer.highestOneBit(TABLE_WORDS / (stepper.circuit().stateWords() + 6))];
        this.history = new int[stepper.circuit().moves()];
    }

    /**
     * The value of each legal move of the role. With {@code bestOnly}, that of a move which is not the best is only an upper bound.
     */
    int[] options(Node root, int depth, boolean bestOnly, Budget share) {
        budget = share;
        metHorizon = false;
        List<Node> children = stepper.children(root, budget);
        int[] moves = root.legal()[role];
        int[] values = new int[moves.length];
        int best = -1;
        for (int move : ordered(moves)) {
            int value = reply(children, move, depth, bestOnly ? best - 1 : -1, TOP + 1);
            values[Arrays.binarySearch(moves, move)] = value;
            best = Math.max(best, value);
        }
        return values;
    }

    /** Whether a deeper search could give other values than the last. */
    boolean canDeepen() {
        return metHorizon;
    }

    private int value(Node node, int depth, int alpha, int beta) {
        if (node.stops()) {
            return node.score(role, unclear) * UNIT;
        }
        if (depth == 0) {
            metHorizon = true;
            return horizon.applyAsInt(node.state());
        }
        long[] key = canonical(node.state());
        int slot = BitMixer.mix(Arrays.hashCode(key)) & (table.length - 1);
        Entry known = table[slot];
        if (known != null
                && known.depth() >= depth
                && Arrays.equals(known.state(), key)
                && (known.least() >= beta || known.most() <= alpha || known.least() == known.most())) {
            metHorizon |= known.depth() < Integer.MAX_VALUE;
            return known.most() <= alpha ? known.most() : known.least();
        }
        boolean earlier = metHorizon;
        metHorizon = false;
        List<Node> children = stepper.children(node, budget);
        int best = 0;
        for (int move : ordered(node.legal()[role])) {
            best = Math.max(best, reply(children, move, depth, Math.max(alpha, best - 1), beta));
            if (best >= Math.min(beta, TOP)) {
                history[move] += depth * depth;
                break;
            }
        }
        table[slot] = new Entry(
                key, metHorizon ? depth : Integer.MAX_VALUE, best > alpha ? best : 0, best < beta ? best : TOP);
        metHorizon |= earlier;
        return best;
    }

    /** The worst that the other roles can answer to a move. */
    private int reply(List<Node> children, int move, int depth, int alpha, int beta) {
        List<Node> replies = new ArrayList<>();
        for (Node child : children) {
            if (child.joint()[role] == move) {
                replies.add(child);
            }
        }
        replies.sort(Comparator.comparingInt(child -> child.stops() ? Integer.MIN_VALUE : -merit(child.joint())));
        int worst = TOP;
        for (Node child : replies) {
            worst = Math.min(worst, value(child, depth - 1, alpha, Math.min(beta, worst + 1)));
            if (worst <= Math.max(alpha, 0)) {
                for (int other = 0; other < child.joint().length; other++) {
                    history[child.joint()[other]] += other == role ? 0 : depth * depth;
                }
                break;
            }
        }
        return worst;
    }

    private int merit(int[] joint) {
        int merit = 0;
        for (int move : joint) {
            merit += history[move];
        }
        return merit;
    }

    private int[] ordered(int[] moves) {
        return moves.length == 1
                ? moves
                : Arrays.stream(moves)
                        .boxed()
                        .sorted(Comparator.comparingInt(move -> -history[move]))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }

    private long[] canonical(long[] state) {
        long[] least = state;
        for (int[] images : symmetries) {
            long[] image = new long[state.length];
            for (int word = 0; word < state.length; word++) {
                for (long bits = state[word]; bits != 0; bits &= bits - 1) {
                    int to = images[word * 64 + Long.numberOfTrailingZeros(bits)];
                    image[to / 64] |= 1L << to;
                }
            }
            least = Arrays.compare(image, least) < 0 ? image : least;
        }
        return least;
    }
}
