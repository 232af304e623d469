package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Arithmetic on numbers whose literal {@code i} says that the number is more than {@code i}. A result has no more than
 * {@code most} literals, and those that it has are exact.
 */
public final class Unary {
    private final FormulaStore logic;
    // Thousands of moves do the same to a counter.
    private final Map<IntArrayList, int[]> gains = new HashMap<>();

    Unary(FormulaStore logic) {
        this.logic = logic;
    }

    /** Whether a number is more than {@code than}, which must be below the {@code most} that it was made with. */
    public static int exceeds(int[] number, int than) {
        return than < 0 ? Aig.TRUE : than < number.length ? number[than] : Aig.FALSE;
    }

    /** How many of the literals are true. */
    public int[] count(int[] literals, int most) {
        return sum(
                Arrays.stream(literals)
                        .filter(literal -> literal != Aig.FALSE)
                        .mapToObj(literal -> new int[] {literal})
                        .toList(),
                most);
    }

    /** A totalizer. */
    public int[] sum(List<int[]> numbers, int most) {
        if (numbers.size() <= 1) {
            return numbers.isEmpty()
                    ? new int[0]
                    : Arrays.copyOf(numbers.get(0), Math.min(most, numbers.get(0).length));
        }
        int[] left = sum(numbers.subList(0, numbers.size() / 2), most);
        int[] right = sum(numbers.subList(numbers.size() / 2, numbers.size()), most);
        int[] sum = new int[Math.min(most, left.length + right.length)];
        for (int i = 0; i < sum.length; i++) {
            int least = Math.max(0, i + 1 - right.length);
            int[] ways = new int[Math.min(left.length, i + 1) + 1 - least];
            for (int a = least; a < least + ways.length; a++) {
                ways[a - least] = logic.and(exceeds(left, a - 1), exceeds(right, i - a));
            }
            sum[i] = logic.or(ways);
        }
        return sum;
    }

    /** The place of the last literal that is true, counted from 1, or 0 if none is. */
    public int[] level(int[] literals) {
        int[] level = new int[literals.length];
        for (int i = literals.length - 1; i >= 0; i--) {
            level[i] = logic.or(literals[i], exceeds(level, i + 1));
        }
        return level;
    }

    /** By how much the {@link #level} of one list is above that of another; 0 if it is not. */
    public int[] gain(int[] from, int[] to, int most) {
        IntArrayList key = IntArrayList.from(from);
        key.add(to);
        key.add(most, from.length);
        return gains.computeIfAbsent(key, unused -> {
            int[] before = level(from);
            int[] after = level(to);
            return IntStream.range(0, Math.min(most, after.length))
                    .map(by -> logic.or(IntStream.range(0, after.length - by)
                            .map(at -> logic.and(Aig.not(exceeds(before, at)), after[at + by]))
                            .toArray()))
                    .toArray();
        });
    }
}
