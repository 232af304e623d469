package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.LongIntHashMap;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;

/**
 * Guesses how many states a game has from how often random plays meet in one, by Chao's estimator of the number of species.
 * Play favours some states, so the guess is usually far too low. It only decides what is worth trying, and is never reported.
 */
final class SizeEstimate {
    private static final int MAX_STEPS = 400;

    private SizeEstimate() {}

    static double of(GuidedSimulation.Shared shared, long seed, Budget budget) {
        Circuit circuit = shared.signals.circuit();
        int words = circuit.stateWords();
        PlayoutBatch walkers = new PlayoutBatch(shared.code, seed);
        long[] states = new long[BitParallelEvaluator.LANES * words];
        LongIntHashMap visits = new LongIntHashMap();
        int plays = BitParallelEvaluator.LANES;
        int samples = 0;
        for (long work = 0, step = 0; step < MAX_STEPS && work < budget.workLeft() && !budget.isExhausted(); step++) {
            work += walkers.inspect() + walkers.move((lane, role, options) -> walkers.randomMove(lane, options));
            walkers.lanes.pack(circuit.next(), states, BitParallelEvaluator.LANES);
            for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
                if (walkers.isLive(lane)) {
                    visits.addTo(StateTable.hash(states, lane * words, words), 1);
                    samples++;
                } else {
                    plays++;
                }
            }
            walkers.advance();
            work += BitParallelEvaluator.LANES * (40L + 25L * words);
        }
        int[] counts = visits.values().toArray();
        double once = Arrays.stream(counts).filter(count -> count == 1).count();
        double twice = Arrays.stream(counts).filter(count -> count == 2).count();
        // Plays that meet tend to stay together, so one more meeting would add about the length of a play.
        return counts.length + once * once / (2 * (twice + 1 + samples / (double) plays));
    }
}
