package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A network of many-input AND gates with negated edges, in which equal gates are one. A literal is twice its node, plus
 * one if negated. Node 0 is false, the inputs follow, and each gate comes after all that it reads.
 *
 * <p>Recursion is a {@link Loop}. Gates are only ever added. A network that others read is frozen, and takes no more.
 */
public final class Aig {
    public static final int FALSE = 0;
    public static final int TRUE = 1;

    /**
     * The nodes from {@code from} up to {@code to}, which are evaluated again and again. The first ones are feedback
     * nodes: each starts false and then takes the value of its literal in {@code sources}, until none changes. The gates
     * are monotone in them, so this gives the least fixpoint.
     */
    public record Loop(int from, int to, int[] sources) {}

    private final int inputs;
    private final IntArrayList starts = new IntArrayList();
    private final IntArrayList operands = new IntArrayList();
    private final BitSet free = new BitSet();
    private final List<Loop> loops = new ArrayList<>();
    private final IntIntHashMap loopNumbers = new IntIntHashMap();
    private int[] slots = new int[1024];
    private int gates;
    private boolean isFrozen;
    // For an overlay: the network that it copied, how many nodes that had then, and how many copies lie between it and
    // the first.
    private @Nullable Aig base;
    private int inherited;
    private int generation;

    public Aig(int inputs) {
        this.inputs = inputs;
        starts.resize(inputs + 2);
    }

    /** From now on, adding a gate is an error. */
    public void freeze() {
        isFrozen = true;
    }

    /** A copy that takes further gates. Every literal of this network means the same there. */
    Aig overlay() {
        Aig overlay = new Aig(inputs);
        overlay.starts.add(starts.buffer, inputs + 2, starts.size() - inputs - 2);
        overlay.operands.add(operands.buffer, 0, operands.size());
        overlay.free.or(free);
        overlay.loops.addAll(loops);
        overlay.loopNumbers.putAll(loopNumbers);
        overlay.slots = slots.clone();
        overlay.gates = gates;
        overlay.base = this;
        overlay.inherited = nodes();
        overlay.generation = generation + 1;
        return overlay;
    }

    /** How many nodes, from the first on, are the same in both networks because one is an overlay, or both are. */
    public int sharedNodes(Aig other) {
        if (generation < other.generation) {
            return other.sharedNodes(this);
        }
        return this == other ? nodes() : base == null ? 0 : Math.min(inherited, base.sharedNodes(other));
    }

    public static int not(int literal) {
        return literal ^ 1;
    }

    public static int node(int literal) {
        return literal >> 1;
    }

    public static boolean isNegated(int literal) {
        return (literal & 1) != 0;
    }

    public static int literal(int node) {
        return 2 * node;
    }

    /** The literal of an input, counted from 0. */
    public int input(int index) {
        return literal(index + 1);
    }

    public int nodes() {
        return starts.size() - 1;
    }

    /** Whether a node is the constant or an input. */
    public boolean isLeaf(int node) {
        return node <= inputs;
    }

    /** The number of operands, which is 0 for leaves, free nodes and feedback nodes. */
    public int arity(int node) {
        return starts.get(node + 1) - starts.get(node);
    }

    public int operand(int node, int index) {
        return operands.get(starts.get(node) + index);
    }

    public boolean isFeedback(int node) {
        return !isLeaf(node) && arity(node) == 0 && !isFree(node);
    }

    public boolean isFree(int node) {
        return free.get(node);
    }

    /** Whether one of the literals depends on a free node. */
    public boolean readsFree(int... literals) {
        return !free.isEmpty() && cone(literals).intersects(free);
    }

    /** The literal whose value a feedback node has once its loop has settled. */
    public int source(int feedback) {
        return loopOf(feedback).sources()[feedback - loopOf(feedback).from()];
    }

    public List<Loop> loops() {
        return Collections.unmodifiableList(loops);
    }

    public int[] operands(int node) {
        return Arrays.copyOfRange(operands.buffer, starts.get(node), starts.get(node + 1));
    }

    /** The loop that a feedback node belongs to. */
    public Loop loopOf(int feedback) {
        return loops.get(loopNumbers.get(feedback));
    }

    public static int[] negated(int... literals) {
        int[] negated = new int[literals.length];
        for (int i = 0; i < negated.length; i++) {
            negated[i] = not(literals[i]);
        }
        return negated;
    }

    /** An equal conjunction, sorted, without repeats or constants; just false if it cannot hold. */
    public static int[] simplify(int... literals) {
        int[] sorted = literals.clone();
        Arrays.sort(sorted);
        int length = 0;
        for (int literal : sorted) {
            if (literal == FALSE || (length > 0 && sorted[length - 1] == not(literal))) {
                return new int[] {FALSE};
            }
            if (literal != TRUE && (length == 0 || sorted[length - 1] != literal)) {
                sorted[length++] = literal;
            }
        }
        return length == sorted.length ? sorted : Arrays.copyOf(sorted, length);
    }

    public int and(int... literals) {
        int[] open = simplify(literals);
        return open.length == 0 ? TRUE : open.length == 1 ? open[0] : literal(intern(open, open.length));
    }

    public int or(int... literals) {
        return not(and(negated(literals)));
    }

    /** True if the two differ. */
    public int xor(int one, int other) {
        return or(and(one, not(other)), and(not(one), other));
    }

    /** True if two or more of the literals are. */
    public int atLeastTwo(int... literals) {
        int one = FALSE;
        int[] pairs = new int[literals.length];
        for (int i = 0; i < literals.length; i++) {
            pairs[i] = and(one, literals[i]);
            one = or(one, literals[i]);
        }
        return or(pairs);
    }

    /** A node that may have any value. A solver tries both, and evaluation takes it to be false. */
    public int free() {
        free.set(nodes());
        return literal(openLoop(1));
    }

    /** Starts a loop, and gives the first of its feedback nodes. */
    int openLoop(int feedbacks) {
        requireOpen();
        int first = nodes();
        for (int i = 0; i < feedbacks; i++) {
            starts.add(operands.size());
        }
        return first;
    }

    void closeLoop(int first, int[] sources) {
        loops.add(new Loop(first, nodes(), sources));
        for (int i = 0; i < sources.length; i++) {
            loopNumbers.put(first + i, loops.size() - 1);
        }
    }

    /**
     * Copies this network into another, with each loop unrolled to its least fixpoint.
     *
     * @param input the literal there for each input here
     * @return the literal there for each literal here
     */
    public IntUnaryOperator unrollInto(Aig target, IntUnaryOperator input, Budget budget) {
        BitSet all = new BitSet();
        all.set(0, nodes());
        return unrollInto(target, input, all, budget);
    }

    /** Copies only a cone. The target may be this network itself. */
    public IntUnaryOperator unrollInto(Aig target, IntUnaryOperator input, BitSet cone, Budget budget) {
        int[] copies = new int[nodes()];
        IntUnaryOperator copy = literal -> copies[node(literal)] ^ (literal & 1);
        IntConsumer copyGate = node -> {
            if (cone.get(node)) {
                budget.spend(500L * arity(node));
                copies[node] =
                        target.and(Arrays.stream(operands(node)).map(copy).toArray());
            }
        };
        for (int node = 1; node < copies.length; node++) {
            if (isLeaf(node)) {
                copies[node] = input.applyAsInt(node - 1);
            } else if (isFree(node)) {
                copies[node] = target.free();
            } else if (!isFeedback(node)) {
                copyGate.accept(node);
            } else if (loopOf(node).from() == node) {
                Loop loop = loopOf(node);
                int feedbacks = loop.sources().length;
                for (int round = 0; round < feedbacks; round++) {
                    IntStream.range(node + feedbacks, loop.to()).forEach(copyGate);
                    System.arraycopy(Arrays.stream(loop.sources()).map(copy).toArray(), 0, copies, node, feedbacks);
                }
            }
        }
        return copy;
    }

    /** The nodes on which the literals depend, theirs included. */
    public BitSet cone(int... roots) {
        BitSet cone = new BitSet(nodes());
        IntArrayList pending = IntArrayList.from(roots);
        while (!pending.isEmpty()) {
            int node = node(pending.removeLast());
            if (!cone.get(node)) {
                cone.set(node);
                pending.add(operands.buffer, starts.get(node), arity(node));
                if (isFeedback(node)) {
                    pending.add(source(node));
                }
            }
        }
        return cone;
    }

    private void requireOpen() {
        if (isFrozen) {
            throw new IllegalStateException("the circuit is frozen: the gates of a question go in an overlay");
        }
    }

    private int intern(int[] literals, int length) {
        int slot = slotOf(literals, 0, length);
        if (slots[slot] != 0) {
            return slots[slot];
        }
        requireOpen();
        slots[slot] = nodes();
        operands.add(literals, 0, length);
        starts.add(operands.size());
        if (++gates * 2 > slots.length) {
            slots = new int[slots.length * 4];
            for (int node = inputs + 1; node < nodes(); node++) {
                if (arity(node) > 0) {
                    slots[slotOf(operands.buffer, starts.get(node), arity(node))] = node;
                }
            }
        }
        return nodes() - 1;
    }

    private int slotOf(int[] literals, int from, int length) {
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = BitMixer.mixPhi(hash + literals[from + i]);
        }
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0
                && !Arrays.equals(
                        operands.buffer,
                        starts.get(slots[slot]),
                        starts.get(slots[slot] + 1),
                        literals,
                        from,
                        from + length)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
