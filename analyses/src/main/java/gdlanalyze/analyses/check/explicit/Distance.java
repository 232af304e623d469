package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.Arrays;

/**
 * Estimates how many conditions must change for a literal to hold: a sum over an AND, and a minimum over an OR. The numbers
 * are bit-sliced, so that 64 lanes are counted at once.
 */
final class Distance {
    private static final int BITS = 7;
    private static final int MAX_OPERANDS = 6000;

    private final Aig gates;
    // The literals to evaluate, each after its operands; the last is the target.
    private final int[] literals;
    // For each, the places of its operands; none if it is taken at face value.
    private final int[][] operands;
    private final long[] slices;
    private final long work;

    Distance(Aig gates, int target) {
        this.gates = gates;
        IntArrayList found = IntArrayList.from(target);
        IntHashSet seen = IntHashSet.from(target);
        IntHashSet opened = new IntHashSet();
        int size = 0;
        // Breadth first, so that a cone that is too large loses its deepest parts.
        for (int i = 0; i < found.size(); i++) {
            int literal = found.get(i);
            if (size + gates.arity(Aig.node(literal)) <= MAX_OPERANDS) {
                size += gates.arity(Aig.node(literal));
                opened.add(literal);
                Arrays.stream(children(literal)).filter(seen::add).forEach(found::add);
            }
        }
        this.literals = found.toArray();
        Arrays.sort(literals);
        this.operands = new int[literals.length][];
        Arrays.setAll(
                operands,
                i -> opened.contains(literals[i])
                        ? Arrays.stream(children(literals[i]))
                                .map(child -> Arrays.binarySearch(literals, child))
                                .toArray()
                        : new int[0]);
        this.slices = new long[literals.length * BITS];
        this.work = 14L * BitParallelEvaluator.WORDS * (size + literals.length) + 10L * BitParallelEvaluator.LANES;
    }

    /** Writes the distance of each lane, and gives the work that it took. */
    long measure(BitParallelEvaluator lanes, int[] distances) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            for (int i = 0; i < literals.length; i++) {
                evaluate(i, lanes, word);
            }
            for (int lane = 0; lane < 64; lane++) {
                int distance = 0;
                for (int bit = 0; bit < BITS; bit++) {
                    distance |= (int) (slices[slices.length - BITS + bit] >>> lane & 1) << bit;
                }
                distances[word * 64 + lane] = distance;
            }
        }
        return work;
    }

    /** The operands of an AND, or the negated operands of a negated one. */
    private int[] children(int literal) {
        int[] children = new int[gates.arity(Aig.node(literal))];
        Arrays.setAll(children, i -> gates.operand(Aig.node(literal), i) ^ (literal & 1));
        return children;
    }

    private void evaluate(int index, BitParallelEvaluator lanes, int word) {
        int at = index * BITS;
        int[] parts = operands[index];
        if (parts.length == 0) {
            slices[at] = ~lanes.get(literals[index], word);
            return;
        }
        System.arraycopy(slices, parts[0] * BITS, slices, at, BITS);
        for (int i = 1; i < parts.length; i++) {
            if (Aig.isNegated(literals[index])) {
                minimum(at, parts[i] * BITS);
            } else {
                saturatingAdd(at, parts[i] * BITS);
            }
        }
    }

    private void saturatingAdd(int into, int from) {
        long carry = 0;
        for (int bit = 0; bit < BITS; bit++) {
            long a = slices[into + bit];
            long b = slices[from + bit];
            slices[into + bit] = a ^ b ^ carry;
            carry = (a & b) | (carry & (a ^ b));
        }
        for (int bit = 0; carry != 0 && bit < BITS; bit++) {
            slices[into + bit] |= carry;
        }
    }

    private void minimum(int into, int from) {
        long smaller = 0;
        for (int bit = 0; bit < BITS; bit++) {
            long differ = slices[into + bit] ^ slices[from + bit];
            smaller = (differ & slices[into + bit]) | (~differ & smaller);
        }
        for (int bit = 0; bit < BITS; bit++) {
            slices[into + bit] ^= (slices[into + bit] ^ slices[from + bit]) & smaller;
        }
    }
}
