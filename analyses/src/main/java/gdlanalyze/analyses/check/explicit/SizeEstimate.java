package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.cursors.LongIntCursor;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.stream.IntStream;

/**
 * Guesses how many states a game has from how often random plays meet in one, by Chao's estimator of the number of species. Plays meet
 * often at the start and seldom later, so each depth is estimated apart. Play favours some states, so the guess is usually too low. It
 * only decides what is worth trying, and is never reported.
 */
final class SizeEstimate {
    private static final int MAX_STEPS = 400;
    private static final int DEPTHS_PER_STRATUM = 4;

    private final LongIntHashMap visits = new LongIntHashMap();
    // The stratum of a state is the depth at which it was first met.
    private final LongIntHashMap strata = new LongIntHashMap();

    private SizeEstimate() {}

    static double of(GuidedSimulation.Shared shared, long seed, Budget budget) {
        SizeEstimate estimate = new SizeEstimate();
        Attempt.run(() -> estimate.sample(shared, seed, budget));
        return estimate.total();
    }

    private void sample(GuidedSimulation.Shared shared, long seed, Budget budget) {
        Circuit circuit = shared.signals.circuit();
        int words = circuit.stateWords();
        PlayoutBatch walkers = new PlayoutBatch(shared.code, seed);
        long[] states = new long[BitParallelEvaluator.LANES * words];
        int[] depths = new int[BitParallelEvaluator.LANES];
        for (int step = 0; step < MAX_STEPS; step++) {
            long work = walkers.inspect() + walkers.move((lane, role, options) -> walkers.randomMove(lane, options));
            walkers.lanes.pack(circuit.next(), states, BitParallelEvaluator.LANES);
            for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
                if (walkers.isLive(lane)) {
                    long hash = StateTable.hash(states, lane * words, words);
                    visits.addTo(hash, 1);
                    strata.putIfAbsent(hash, depths[lane]++ / DEPTHS_PER_STRATUM);
                } else {
                    depths[lane] = 0;
                }
            }
            walkers.advance();
            budget.spend(work + BitParallelEvaluator.LANES * (60L + 25L * words));
        }
    }

    private double total() {
        double[] once = new double[MAX_STEPS];
        double[] twice = new double[MAX_STEPS];
        for (LongIntCursor state : visits) {
            once[strata.get(state.key)] += state.value == 1 ? 1 : 0;
            twice[strata.get(state.key)] += state.value == 2 ? 1 : 0;
        }
        // Plays that meet tend to stay together, so one more meeting would add a state at each depth.
        return visits.size()
                + IntStream.range(0, MAX_STEPS)
                        .mapToDouble(
                                stratum -> once[stratum] * once[stratum] / (2 * (twice[stratum] + DEPTHS_PER_STRATUM)))
                        .sum();
    }
}
