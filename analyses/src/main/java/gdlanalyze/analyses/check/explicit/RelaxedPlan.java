package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The heuristic of the planner FF, on a circuit. In the relaxed game a fluent keeps each value that it has had, and all legal moves
 * are made at once. The estimate is the number of changes that the target then needs.
 */
final class RelaxedPlan {
    static final int UNREACHABLE = -1;
    private static final int GIVEN = -1;

    private final Circuit circuit;
    private final Aig gates;
    private final int target;
    // For each literal, those that it helps to make true, and how many helpers it needs itself.
    private final IntArrayList[] readers;
    private final int[] needs;
    private final IntArrayList free = IntArrayList.from(Aig.TRUE);
    // Fluents that change whatever is played, such as a step counter. Waiting for them is no progress.
    private final BitSet clockwork = new BitSet();
    private final int[] missing;
    private final int[] supporter;
    private final BitSet helpful = new BitSet();
    private long work;

    RelaxedPlan(Circuit circuit, int target) {
        this.circuit = circuit;
        this.gates = circuit.gates();
        this.target = target;
        this.readers = new IntArrayList[2 * gates.nodes()];
        this.needs = new int[readers.length];
        this.missing = new int[readers.length];
        this.supporter = new int[readers.length];
        Arrays.setAll(readers, literal -> new IntArrayList(0));
        BitSet readsMoves = new BitSet();
        for (int node = 1; node < gates.nodes(); node++) {
            int literal = Aig.literal(node);
            int[] sources = sources(node);
            for (int source : sources) {
                readers[source].add(literal);
                readsMoves.set(node, readsMoves.get(node) || readsMoves.get(Aig.node(source)));
            }
            needs[literal] = sources.length;
            needs[Aig.not(literal)] = 1;
            if (node <= circuit.fluents() || gates.arity(node) > 0) {
                Arrays.stream(sources).forEach(source -> readers[Aig.not(source)].add(Aig.not(literal)));
            } else {
                readsMoves.set(node);
                free.add(Aig.not(literal));
            }
            if (sources.length == 0) {
                free.add(literal);
            }
        }
        IntStream.range(0, circuit.fluents())
                .filter(fluent -> !readsMoves.get(Aig.node(circuit.next()[fluent])))
                .forEach(clockwork::set);
    }

    /** What must all be true for a node to be: now, or for a fluent one move earlier. */
    private int[] sources(int node) {
        if (node <= circuit.fluents()) {
            return new int[] {circuit.next()[node - 1]};
        }
        return gates.isLeaf(node)
                ? new int[] {circuit.legal()[node - 1 - circuit.fluents()]}
                : gates.isFeedback(node) ? new int[] {gates.source(node)} : gates.operands(node);
    }

    /** {@link #UNREACHABLE} if not even the relaxed game gets there. */
    int estimate(long[] state) {
        System.arraycopy(needs, 0, missing, 0, needs.length);
        work += needs.length / 4;
        IntArrayList layer = new IntArrayList(free);
        IntStream.range(0, circuit.fluents())
                .forEach(fluent -> layer.add(circuit.holds(fluent) ^ (Circuit.has(state, fluent) ? 0 : 1)));
        for (int i = 0; i < layer.size(); i++) {
            missing[layer.get(i)] = 0;
            supporter[layer.get(i)] = GIVEN;
        }
        IntArrayList open = layer;
        while (!open.isEmpty() && (missing[target] > 0 || target == Aig.FALSE)) {
            open = spread(open);
        }
        return missing[target] > 0 || target == Aig.FALSE ? UNREACHABLE : changes();
    }

    /** Whether the last estimate made use of a move. */
    boolean isHelpful(int move) {
        return helpful.get(move);
    }

    /** The work done since the last call. */
    long takeWork() {
        long done = work;
        work = 0;
        return done;
    }

    /** Derives all that follows in one state, and gives the values that fluents can take in the next. */
    private IntArrayList spread(IntArrayList open) {
        IntArrayList later = new IntArrayList();
        for (int i = 0; i < open.size(); i++) {
            int literal = open.get(i);
            IntArrayList reading = readers[literal];
            work += 10 + 4L * reading.size();
            for (int at = 0; at < reading.size(); at++) {
                int reader = reading.get(at);
                if (--missing[reader] == 0) {
                    supporter[reader] = literal;
                    (Aig.node(reader) <= circuit.fluents() ? later : open).add(reader);
                }
            }
        }
        return later;
    }

    private int changes() {
        helpful.clear();
        int changes = 0;
        BitSet seen = new BitSet();
        for (IntArrayList wanted = IntArrayList.from(target); !wanted.isEmpty(); work += 10) {
            int literal = wanted.removeLast();
            int node = Aig.node(literal);
            if (supporter[literal] == GIVEN || seen.get(literal)) {
                continue;
            }
            seen.set(literal);
            wanted.add(Aig.isNegated(literal) ? new int[] {supporter[literal]} : sources(node));
            if (node <= circuit.fluents()) {
                changes += clockwork.get(node - 1) ? 0 : 1;
            } else if (gates.isLeaf(node)) {
                helpful.set(node - 1 - circuit.fluents());
            }
        }
        return changes;
    }
}
