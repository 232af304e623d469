package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.List;

/** Random play from given states, reachable or not, for guessing what always holds. */
public final class Sampler {
    private final Circuit circuit;
    private final PlayoutBatch walkers;
    private final long[] packed;

    public Sampler(GuidedSimulation.Shared shared, long seed) {
        this.circuit = shared.signals.circuit();
        this.walkers = new PlayoutBatch(shared.code, seed);
        this.packed = new long[BitParallelEvaluator.LANES * circuit.stateWords()];
    }

    /** The values of the states last inspected. */
    public BitParallelEvaluator lanes() {
        return walkers.lanes;
    }

    /** Whether the lane's state was one in which play goes on. */
    public boolean isLive(int lane) {
        return walkers.isLive(lane);
    }

    /** Puts random ones of the states into the lanes, and inspects them. Gives the work. */
    public long start(List<long[]> states) {
        Arrays.fill(walkers.live, 0);
        return refill(states);
    }

    /** Moves at random and inspects again. A lane whose play has ended starts from one of the states. Gives the work. */
    public long step(List<long[]> states) {
        return move((lane, role, options) -> walkers.randomMove(lane, options), states);
    }

    /** Like {@link #step(List)}, but each move of {@code joint} is made in lane 0 if it is legal there. */
    public long step(int[] joint, List<long[]> states) {
        return move(
                (lane, role, options) -> lane == 0 && walkers.lanes.isTrue(circuit.legal()[joint[role]], 0)
                        ? joint[role]
                        : walkers.randomMove(lane, options),
                states);
    }

    /** Like {@link #step(List)}, and shows the observer the lanes, with the moves made and {@code next} evaluated. */
    public long step(List<long[]> states, Observer observer) {
        long work = walkers.move((lane, role, options) -> walkers.randomMove(lane, options));
        walkers.lanes.pack(circuit.next(), packed, BitParallelEvaluator.LANES);
        work += observer.observe(walkers.lanes, Observer.first(BitParallelEvaluator.LANES), walkers.live);
        return work + refill(states);
    }

    private long move(PlayoutBatch.Policy policy, List<long[]> states) {
        long work = walkers.move(policy);
        walkers.lanes.pack(circuit.next(), packed, BitParallelEvaluator.LANES);
        return work + refill(states);
    }

    private long refill(List<long[]> states) {
        int words = circuit.stateWords();
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            if (!walkers.isLive(lane)) {
                System.arraycopy(states.get(walkers.below(states.size())), 0, packed, lane * words, words);
            }
        }
        walkers.lanes.loadStates(packed, BitParallelEvaluator.LANES);
        return walkers.inspect() + 25L * BitParallelEvaluator.LANES * words;
    }
}
