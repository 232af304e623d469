package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Looks for a play to one target, in which all roles work together, by weighted A* with a {@link RelaxedPlan} as its heuristic. A state
 * is judged only when its turn comes, and waits until then by its parent's estimate.
 */
final class Planner {
    private static final int WEIGHT = 3;
    private static final int SUCCESSORS = 64;
    private static final long MAX_BYTES = 40L << 20;

    private final Circuit circuit;
    private final int target;
    private final RelaxedPlan relaxed;
    private final PlayoutBatch walkers;
    private final StateTable table;
    // For each state, its parent, the length of the play to it, and that play's last joint move.
    private final IntArrayList parents = IntArrayList.from(-1);
    private final IntArrayList depths = IntArrayList.from(0);
    private final IntArrayList joints = new IntArrayList();
    // The priority of a state in the high half, and the complement of its number in the low half: of equals, the newest
    // is first.
    private final PriorityQueue<Long> queue = new PriorityQueue<>();
    private final long[] packed;

    Planner(GuidedSimulation.Shared shared, int target, long seed) {
        this.circuit = shared.signals.circuit();
        this.target = target;
        this.relaxed = new RelaxedPlan(circuit, target);
        this.walkers = new PlayoutBatch(shared.code, seed);
        this.table = new StateTable(circuit.stateWords());
        this.packed = new long[SUCCESSORS * circuit.stateWords()];
        joints.resize(circuit.roles());
        enqueue(table.intern(circuit.initialState(), 0), 0);
    }

    boolean canGoOn() {
        return !queue.isEmpty() && table.bytes() + 40L * table.size() < MAX_BYTES;
    }

    /** Expands the best state, and gives the play to it if it shows the target. */
    Optional<Play> step(Budget budget) {
        int number = Integer.MAX_VALUE - queue.remove().intValue();
        int words = circuit.stateWords();
        for (int lane = 0; lane < SUCCESSORS; lane++) {
            table.copy(number, packed, lane * words);
        }
        walkers.lanes.loadStates(packed, SUCCESSORS);
        long work = walkers.inspect(Observer.first(SUCCESSORS)) + 60L * SUCCESSORS * (words + 2);
        if (walkers.lanes.isTrue(target, 0)) {
            return Optional.of(playTo(number));
        }
        int estimate = walkers.isLive(0) ? relaxed.estimate(Arrays.copyOf(packed, words)) : RelaxedPlan.UNREACHABLE;
        work += estimate == RelaxedPlan.UNREACHABLE ? 0 : expand(number, estimate);
        budget.spend(work + relaxed.takeWork());
        return Optional.empty();
    }

    private long expand(int number, int estimate) {
        int roles = circuit.roles();
        int[] made = new int[SUCCESSORS * roles];
        int[][] helpful = new int[roles][];
        Arrays.setAll(helpful, role -> {
            LegalMoves options = walkers.legal(0, role);
            return IntStream.range(0, options.count(0))
                    .map(at -> options.move(0, at))
                    .filter(relaxed::isHelpful)
                    .toArray();
        });
        long work = walkers.move((lane, role, options) -> {
            made[lane * roles + role] = lane < SUCCESSORS / 4 && helpful[role].length > 0
                    ? helpful[role][walkers.below(helpful[role].length)]
                    : options.move(
                            lane,
                            (lane + (role == 0 ? number : walkers.below(options.count(lane)))) % options.count(lane));
            return made[lane * roles + role];
        });
        walkers.lanes.pack(circuit.next(), packed, SUCCESSORS);
        for (int lane = 0; lane < SUCCESSORS; lane++) {
            if (table.intern(packed, lane * circuit.stateWords()) == parents.size()) {
                boolean helps =
                        Arrays.stream(made, lane * roles, (lane + 1) * roles).anyMatch(relaxed::isHelpful);
                joints.add(made, lane * roles, roles);
                parents.add(number);
                depths.add(depths.get(number) + 1);
                enqueue(parents.size() - 1, estimate + (helps ? 0 : 1));
                work += 300;
            }
        }
        return work;
    }

    private void enqueue(int number, int estimate) {
        queue.add(((long) WEIGHT * estimate + depths.get(number)) << 32 | (Integer.MAX_VALUE - number));
    }

    private Play playTo(int number) {
        int roles = circuit.roles();
        int[] moves = new int[depths.get(number) * roles];
        for (int at = number; at > 0; at = parents.get(at)) {
            System.arraycopy(joints.buffer, at * roles, moves, (depths.get(at) - 1) * roles, roles);
        }
        return circuit.play(moves, OptionalInt.empty());
    }
}
