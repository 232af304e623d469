package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The gates needed for some outputs, as code for {@link BitParallelEvaluator}. It is immutable, so threads can share it.
 *
 * <p>Gates of one depth and shape stand together in a run, so that the interpreter's branches are predictable. A run is its
 * number of gates, of plain operands and of negated ones, then for each gate the place of its value and of its operands.
 */
public final class Schedule {
    /** Straight code if {@code feedback} is empty; otherwise a loop, with the node and source of each feedback in turn. */
    record Segment(int[] code, int[] feedback) {}

    private final Aig gates;
    private final BitSet available;
    private final List<Segment> segments = new ArrayList<>();

    private Schedule(Aig gates, int[] outputs, BitSet known) {
        this.gates = gates;
        BitSet wanted = gates.cone(outputs);
        this.available = (BitSet) wanted.clone();
        available.or(known);
        wanted.andNot(known);
        int[] depth = new int[gates.nodes()];
        int from = 0;
        for (Aig.Loop loop : gates.loops()) {
            IntArrayList feedback = new IntArrayList();
            for (int i = 0; i < loop.sources().length; i++) {
                if (wanted.get(loop.from() + i)) {
                    feedback.add(loop.from() + i, loop.sources()[i]);
                }
            }
            if (!feedback.isEmpty()) {
                add(wanted, from, loop.from(), new int[0], depth);
                add(wanted, loop.from(), loop.to(), feedback.toArray(), depth);
                from = loop.to();
            }
        }
        add(wanted, from, gates.nodes(), new int[0], depth);
    }

    /** Computes the outputs from the inputs. */
    public static Schedule of(Aig gates, int... outputs) {
        return new Schedule(gates, outputs, new BitSet());
    }

    /** Computes further outputs once this schedule has run, without repeating its gates. */
    public Schedule then(int... outputs) {
        return new Schedule(gates, outputs, available);
    }

    /** The nodes that have their value after this schedule has run. */
    public BitSet nodes() {
        return (BitSet) available.clone();
    }

    List<Segment> segments() {
        return segments;
    }

    private void add(BitSet wanted, int from, int to, int[] feedback, int[] depth) {
        LongArrayList keys = new LongArrayList();
        IntArrayList nodes = new IntArrayList();
        for (int node = wanted.nextSetBit(from); node >= 0 && node < to; node = wanted.nextSetBit(node + 1)) {
            if (gates.arity(node) > 0) {
                for (int i = 0; i < gates.arity(node); i++) {
                    depth[node] = Math.max(depth[node], depth[Aig.node(gates.operand(node, i))] + 1);
                }
                // Sorts by depth, then roughly by shape, then by place in the list.
                long shape = Math.min(gates.arity(node), 15) * 16L + Math.min(negated(node), 15);
                keys.add(((long) depth[node] << 8 | shape) << 28 | nodes.size());
                nodes.add(node);
            }
        }
        Arrays.sort(keys.buffer, 0, keys.size());
        IntArrayList code = new IntArrayList();
        int run = -1;
        for (int k = 0; k < keys.size(); k++) {
            int node = nodes.get((int) (keys.get(k) & ((1 << 28) - 1)));
            int negated = negated(node);
            if (run < 0 || code.get(run + 1) != gates.arity(node) - negated || code.get(run + 2) != negated) {
                run = code.size();
                code.add(0, gates.arity(node) - negated, negated);
            }
            code.buffer[run]++;
            code.add(node * BitParallelEvaluator.WORDS);
            addOperands(code, node, false);
            addOperands(code, node, true);
        }
        segments.add(new Segment(code.toArray(), feedback));
    }

    private int negated(int node) {
        int count = 0;
        for (int i = 0; i < gates.arity(node); i++) {
            count += gates.operand(node, i) & 1;
        }
        return count;
    }

    private void addOperands(IntArrayList code, int node, boolean negated) {
        for (int i = 0; i < gates.arity(node); i++) {
            if (Aig.isNegated(gates.operand(node, i)) == negated) {
                code.add(Aig.node(gates.operand(node, i)) * BitParallelEvaluator.WORDS);
            }
        }
    }
}
