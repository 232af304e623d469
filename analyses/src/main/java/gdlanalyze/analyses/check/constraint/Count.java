package gdlanalyze.analyses.check.constraint;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Step;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.encoding.Unary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A sum of numbers of pieces and values of counters. An addend listed twice counts twice, so this can be any linear
 * measure of a state. Comparing the little that a move changes is far easier for a solver than comparing two sums.
 *
 * @param reach how much one move may add for the solver still to compare it exactly with what the move takes away
 */
public record Count(List<Addend> addends, int reach) {
    private static final int MAX_REACH = 40;

    /** The number that hold of these is the count. */
    public List<Condition> conditions() {
        return addends.stream().flatMap(addend -> addend.conditions().stream()).toList();
    }

    public int size() {
        return addends.stream().mapToInt(Addend::size).sum();
    }

    /** False only if the move does not raise the count. */
    public int mayRise(Step step) {
        Addend.Change change = change(step);
        return step.logic().or(Unary.exceeds(change.up(), reach), isMore(change.up(), change.down(), step.logic()));
    }

    /** False only if the move lowers the count. */
    public int mayStay(Step step) {
        Addend.Change change = change(step);
        return Aig.not(isMore(change.down(), change.up(), step.logic()));
    }

    /** A literal that is true exactly if the count is at most {@code bound}. */
    public int atMost(int bound, TimeFrame frame) {
        int size = size();
        if (bound < 0 || bound >= size) {
            return bound < 0 ? Aig.FALSE : Aig.TRUE;
        }
        return bound < size - bound ? Aig.not(exceeds(bound, frame)) : negated().exceeds(size - bound - 1, frame);
    }

    /** The count in each lane of one word. */
    public int[] values(BitParallelEvaluator lanes, int word) {
        long[] bits = new long[Integer.SIZE - Integer.numberOfLeadingZeros(size())];
        for (Addend addend : addends) {
            for (long holds : addend.evaluate(lanes, word)) {
                long carry = holds;
                for (int bit = 0; carry != 0; bit++) {
                    bits[bit] ^= carry;
                    carry &= ~bits[bit];
                }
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
        return addends.stream()
                .flatMapToInt(addend -> Arrays.stream(addend.literals()))
                .toArray();
    }

    public Count negated() {
        return new Count(addends.stream().map(Addend::negated).toList(), reach);
    }

    /** The same count, compared exactly over larger changes; none if it already is over all that are worth the cost. */
    public Optional<Count> further() {
        return reach < Math.min(size(), MAX_REACH) ? Optional.of(new Count(addends, 3 * reach + 1)) : Optional.empty();
    }

    private int exceeds(int bound, TimeFrame frame) {
        List<int[]> numbers =
                addends.stream().map(addend -> addend.encode(frame, bound + 1)).toList();
        return Unary.exceeds(frame.logic().unary().sum(numbers, bound + 1), bound);
    }

    private Addend.Change change(Step step) {
        List<int[]> ups = new ArrayList<>();
        List<int[]> downs = new ArrayList<>();
        for (Addend addend : addends) {
            Addend.Change change = addend.change(step, reach + 1);
            if (change.up().length + change.down().length > 0) {
                ups.add(change.up());
                downs.add(change.down());
            }
        }
        Unary unary = step.logic().unary();
        return new Addend.Change(unary.sum(ups, reach + 1), unary.sum(downs, reach + 1));
    }

    private static int isMore(int[] one, int[] other, FormulaStore logic) {
        int[] ways = new int[one.length];
        Arrays.setAll(ways, i -> logic.and(one[i], Aig.not(Unary.exceeds(other, i))));
        return logic.or(ways);
    }
}
