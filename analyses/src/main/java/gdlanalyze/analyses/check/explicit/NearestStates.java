package gdlanalyze.analyses.check.explicit;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps, for each depth, a few of the states that are nearest to one target, and hands them out. */
final class NearestStates {
    private static final int PER_DEPTH = 8;
    private static final int MAX_DEPTH = 2000;

    /** A state and its distance. */
    private record Entry(RecordedPlayouts.Start start, int distance) {}

    private final Distance distance;
    private final int[] distances = new int[BitParallelEvaluator.LANES];
    private final @Nullable Entry[] entries = new Entry[MAX_DEPTH * PER_DEPTH];
    private final IntArrayList filled = new IntArrayList();

    NearestStates(Aig gates, int literal) {
        this.distance = new Distance(gates, literal);
    }

    /** Nearness to a state that has a literal, in just those fluents which make it true there. */
    static NearestStates towards(Circuit circuit, int literal, long[] state) {
        BitParallelEvaluator lanes = BitParallelEvaluator.in(circuit, state, literal);
        Aig gates = circuit.gates();
        IntHashSet seen = new IntHashSet();
        IntArrayList cube = new IntArrayList();
        for (IntArrayList pending = IntArrayList.from(literal); !pending.isEmpty(); ) {
            int reason = pending.removeLast();
            int[] operands = gates.operands(Aig.node(reason));
            if (!seen.add(reason)) {
                continue;
            }
            if (Aig.node(reason) <= circuit.fluents()) {
                cube.add(reason);
            } else if (Aig.isNegated(reason)) {
                Arrays.stream(Aig.negated(operands))
                        .filter(one -> lanes.isTrue(one, 0))
                        .limit(1)
                        .forEach(pending::add);
            } else {
                pending.add(gates.isFeedback(Aig.node(reason)) ? new int[] {gates.source(Aig.node(reason))} : operands);
            }
        }
        Aig aim = new Aig(circuit.fluents());
        return new NearestStates(aim, aim.and(cube.toArray()));
    }

    Optional<RecordedPlayouts.Start> best() {
        return Arrays.stream(filled.toArray())
                .mapToObj(slot -> requireNonNull(entries[slot]))
                .min(Comparator.comparingInt(Entry::distance))
                .map(Entry::start);
    }

    /** Looks at the live lanes, and gives the work that it took. */
    long observe(RecordedPlayouts trails) {
        long work = distance.measure(trails.walkers.lanes, distances);
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            if (!trails.walkers.isLive(lane) || trails.depth(lane) >= MAX_DEPTH) {
                continue;
            }
            int slot = trails.depth(lane) * PER_DEPTH + trails.walkers.below(PER_DEPTH);
            Entry known = entries[slot];
            if (known == null) {
                filled.add(slot);
            }
            // Ties, and rarely a slightly worse state, get in too: that is the way off a plateau and out of a trap.
            int slack = trails.walkers.below(4) > 0 ? 0 : trails.walkers.below(256) > 0 ? 1 : 3;
            if (known == null || distances[lane] < known.distance() + slack) {
                entries[slot] = new Entry(trails.snapshot(lane), distances[lane]);
                work += 100 + trails.depth(lane);
            }
        }
        return work + 15L * BitParallelEvaluator.LANES;
    }

    RecordedPlayouts.Start pick(RecordedPlayouts trails) {
        Entry best = null;
        for (int i = trails.walkers.below(4); i >= 0 && !filled.isEmpty(); i--) {
            Entry entry = requireNonNull(entries[filled.get(trails.walkers.below(filled.size()))]);
            best = best == null || entry.distance() < best.distance() ? entry : best;
        }
        return best == null ? trails.origin() : best.start();
    }
}
