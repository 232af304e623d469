package gdlanalyze.analyses.certify;

import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The number of true conditions in a list. A condition listed twice counts twice, and a counter is the conditions "at least
 * 1", "at least 2" and so on, so this can be any linear measure of a state.
 *
 * @param reach how many conditions one move may make true for the solver still to compare the counts exactly
 */
public record Count(List<Condition> conditions, int reach) {
    /**
     * Literals for what a move does to the count. Comparing the few conditions that change is far easier for a solver than
     * comparing two sums.
     *
     * @param mayRise false only if the count does not rise
     * @param mayStay false only if the count falls
     */
    public record Change(int mayRise, int mayStay) {}

    public Change change(Sat sat, Frame frame) {
        int[] before = encode(sat, frame);
        int[] after = encode(sat, frame.next());
        int[] up = sat.count(
                IntStream.range(0, before.length)
                        .map(i -> sat.and(Gates.not(before[i]), after[i]))
                        .toArray(),
                reach + 1);
        int[] down = sat.count(
                IntStream.range(0, before.length)
                        .map(i -> sat.and(before[i], Gates.not(after[i])))
                        .toArray(),
                reach + 1);
        int more = sat.or(IntStream.rangeClosed(0, reach)
                .map(i -> i == reach ? up[i] : sat.and(up[i], Gates.not(down[i])))
                .toArray());
        int fewer = sat.or(IntStream.rangeClosed(0, reach)
                .map(i -> sat.and(down[i], Gates.not(up[i])))
                .toArray());
        return new Change(more, Gates.not(fewer));
    }

    /** A literal that is true exactly if the count is at most {@code bound}. */
    public int atMost(int bound, Sat sat, Frame frame) {
        int size = conditions.size();
        if (bound < 0 || bound >= size) {
            return bound < 0 ? Gates.FALSE : Gates.TRUE;
        }
        return bound < size - bound
                ? Gates.not(sat.count(encode(sat, frame), bound + 1)[bound])
                : sat.count(Gates.negated(encode(sat, frame)), size - bound)[size - bound - 1];
    }

    /** The count in each lane of one word. */
    public int[] values(Lanes lanes, int word) {
        long[] bits = new long[Integer.SIZE - Integer.numberOfLeadingZeros(conditions.size())];
        for (Condition condition : conditions) {
            long carry = condition.evaluate(lanes, word);
            for (int bit = 0; carry != 0; bit++) {
                bits[bit] ^= carry;
                carry &= ~bits[bit];
            }
        }
        int[] values = new int[Long.SIZE];
        for (int bit = 0; bit < bits.length; bit++) {
            for (long rest = bits[bit]; rest != 0; rest &= rest - 1) {
                values[Long.numberOfTrailingZeros(rest)] |= 1 << bit;
            }
        }
        return values;
    }

    public int[] literals() {
        return conditions.stream()
                .flatMapToInt(condition -> Arrays.stream(condition.anyOf()))
                .toArray();
    }

    public Count negated() {
        return new Count(conditions.stream().map(Condition::negated).toList(), reach);
    }

    private int[] encode(Sat sat, Frame frame) {
        return conditions.stream()
                .mapToInt(condition -> condition.encode(sat, frame))
                .toArray();
    }
}
