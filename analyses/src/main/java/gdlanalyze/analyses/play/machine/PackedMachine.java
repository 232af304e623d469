package gdlanalyze.analyses.play.machine;

import gdlanalyze.datalog.budget.Budget;
import java.util.List;

/**
 * Plays a game on packed states, many at a time. States are never changed, and equal ones have equal words. A machine belongs to one
 * thread, and stays usable after a budget has stopped it.
 */
public interface PackedMachine {
    /** How many states it takes on at the cost of one. */
    int width();

    Node start(Budget budget);

    Node inspect(long[] state, Budget budget);

    /** The state after each joint move, which must be legal in the state beside it. There may be up to {@link #width} of them. */
    List<Node> next(List<long[]> states, List<int[]> joints, Budget budget);

    default Node next(long[] state, int[] joint, Budget budget) {
        return next(List.of(state), List.of(joint), budget).get(0);
    }

    /** Plays on from each state until play stops, or until it has made {@code maxLength} moves. */
    Endings playOut(List<long[]> starts, PlayoutPolicy policy, int maxLength, Budget budget);

    /** A policy that picks every legal move equally often, by this machine's seed. */
    PlayoutPolicy uniform();
}
