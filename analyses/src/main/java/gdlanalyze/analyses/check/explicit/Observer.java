package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.Arrays;

/** Looks at a batch of reachable states, and at the joint moves made in them. */
@FunctionalInterface
public interface Observer {
    /**
     * Gives the work that it took.
     *
     * @param states for each word, the lanes that hold a state
     * @param moves those in which a legal joint move is made too, and {@code next} is evaluated
     */
    long observe(BitParallelEvaluator lanes, long[] states, long[] moves);

    /** The mask of the first so many lanes. */
    static long[] first(int count) {
        long[] mask = new long[BitParallelEvaluator.WORDS];
        Arrays.setAll(mask, word -> count >= 64 * word + 64 ? -1 : count <= 64 * word ? 0 : (1L << count) - 1);
        return mask;
    }

    /** The number of lanes in a mask. */
    static int count(long[] mask) {
        return Arrays.stream(mask).mapToInt(Long::bitCount).sum();
    }
}
