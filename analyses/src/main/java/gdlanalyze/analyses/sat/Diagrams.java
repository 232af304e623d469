package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * Reduced, ordered decision diagrams over variables with many values. An edge stands for an interval of values. A diagram is a
 * number, coded like a literal of an {@link Aig}, and equal functions are one number.
 */
final class Diagrams {
    private static final int LAST = Integer.MAX_VALUE;
    private static final int NODE_COST = 70;
    private static final int EDGE_COST = 12;

    // A node is its level and its number of words, and then for each edge the last value and the child. The first child
    // is never negated. The constant lies below all levels.
    private final IntArrayList words = IntArrayList.from(Integer.MAX_VALUE, 2);
    private final IntArrayList edges = new IntArrayList();
    private final LongIntHashMap conjunctions = new LongIntHashMap();
    private int[] slots = new int[256];
    private int nodes;
    private long allowed;

    /** That the variable of a level has a value, counted from 0, or if {@code orMore} any from that on. */
    int is(int level, int value, boolean orMore) {
        int from = edges.size();
        if (value > 0) {
            addEdge(from, value - 1, Aig.FALSE);
        }
        addEdge(from, value, Aig.TRUE);
        addEdge(from, LAST, orMore ? Aig.TRUE : Aig.FALSE);
        return node(level, from);
    }

    /** The conjunction of one diagram or more, unless it takes more than so much work. */
    OptionalInt and(int[] all, long maxWork, Budget budget) {
        allowed = maxWork;
        int result = and(all, 0, all.length, budget);
        return allowed >= 0 ? OptionalInt.of(result) : OptionalInt.empty();
    }

    /** Works in pairs, which keeps the intermediate results small. */
    private int and(int[] all, int from, int to, Budget budget) {
        int middle = (from + to) / 2;
        return to - from == 1
                ? all[from]
                : conjoin(and(all, from, middle, budget), and(all, middle, to, budget), budget);
    }

    /** Once the work allowed is spent, the result means nothing, and is not stored. */
    private int conjoin(int one, int other, Budget budget) {
        if (allowed < 0 || one == Aig.FALSE || other == Aig.FALSE || one == Aig.not(other)) {
            return Aig.FALSE;
        }
        if (one == Aig.TRUE || other == Aig.TRUE || one == other) {
            return Math.max(one, other);
        }
        long key = (long) Math.min(one, other) << 32 | Math.max(one, other);
        int known = conjunctions.getOrDefault(key, -1);
        if (known >= 0) {
            return known;
        }
        int level = Math.min(level(one), level(other));
        int from = edges.size();
        long work = NODE_COST;
        for (int a = 0, b = 0, last = -1; last != LAST; work += EDGE_COST) {
            last = Math.min(last(one, level, a), last(other, level, b));
            addEdge(from, last, conjoin(child(one, level, a), child(other, level, b), budget));
            a += last(one, level, a) == last ? 1 : 0;
            b += last(other, level, b) == last ? 1 : 0;
        }
        int result = node(level, from);
        if (allowed >= 0) {
            conjunctions.put(key, result);
        }
        allowed -= work;
        budget.spend(work);
        return result;
    }

    private int level(int diagram) {
        return words.buffer[Aig.node(diagram)];
    }

    /** Seen from a higher level, a diagram has one edge, to itself. */
    private int last(int diagram, int level, int edge) {
        return level(diagram) == level ? words.buffer[Aig.node(diagram) + 2 + 2 * edge] : LAST;
    }

    private int child(int diagram, int level, int edge) {
        return level(diagram) == level ? words.buffer[Aig.node(diagram) + 3 + 2 * edge] ^ (diagram & 1) : diagram;
    }

    private void addEdge(int from, int last, int child) {
        if (edges.size() > from && edges.get(edges.size() - 1) == child) {
            edges.set(edges.size() - 2, last);
        } else {
            edges.add(last, child);
        }
    }

    /** The diagram with the edges from a place on, which it takes off the stack. */
    private int node(int level, int from) {
        int size = edges.size() - from;
        int sign = edges.get(from + 1) & 1;
        edges.elementsCount = from;
        if (size == 2) {
            return edges.buffer[from + 1];
        }
        int node = words.size();
        words.add(level, 2 + size);
        for (int at = from; at < from + size; at += 2) {
            words.add(edges.buffer[at], edges.buffer[at + 1] ^ sign);
        }
        int slot = slotOf(node);
        if (slots[slot] != 0) {
            words.elementsCount = node;
            return Aig.literal(slots[slot]) ^ sign;
        }
        slots[slot] = node;
        if (++nodes * 2 > slots.length) {
            slots = new int[4 * slots.length];
            for (int known = 2; known < words.size(); known = end(known)) {
                slots[slotOf(known)] = known;
            }
        }
        return Aig.literal(node) ^ sign;
    }

    private int end(int node) {
        return node + words.buffer[node + 1];
    }

    private int slotOf(int node) {
        int hash = 0;
        for (int at = node; at < end(node); at++) {
            hash = BitMixer.mixPhi(hash + words.buffer[at]);
        }
        int slot = hash & (slots.length - 1);
        while (slots[slot] != 0
                && !Arrays.equals(words.buffer, slots[slot], end(slots[slot]), words.buffer, node, end(node))) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
