package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Condition;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.constraint.Layer;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The numbers that a ranking may be made of: conditions, which are 0 or 1, and then counts. Direction {@code 2i} is that
 * number {@code i} rises, and {@code 2i + 1} that it falls.
 */
final class RankingTerms {
    private final List<Condition> conditions;
    private final List<Count> counts;
    private final List<Addend> addends;

    /** Their values in all lanes. */
    record Reading(long[] conditions, int[][] counts, int[][] addends) {}

    /** The {@code addends} are for weighted sums alone. */
    RankingTerms(List<Condition> conditions, List<Count> counts, List<Addend> addends) {
        this.conditions = conditions;
        this.counts = new ArrayList<>(counts);
        this.addends = addends;
    }

    /** Adds a weighted sum of the addends as a further count, and gives the direction in which it rises. */
    int weigh(int[] weights, int reach) {
        List<Addend> sum = new ArrayList<>();
        for (int at = 0; at < weights.length; at++) {
            sum.addAll(Collections.nCopies(
                    Math.abs(weights[at]), weights[at] < 0 ? addends.get(at).negated() : addends.get(at)));
        }
        counts.add(new Count(sum, reach));
        return directions() - 2;
    }

    /** What the move of a lane added to each addend. */
    IntArrayList gains(Reading before, Reading after, int lane) {
        IntArrayList gains = new IntArrayList(addends.size());
        for (int at = lane / Long.SIZE; at < after.addends().length; at += BitParallelEvaluator.WORDS) {
            gains.add(after.addends()[at][lane % Long.SIZE] - before.addends()[at][lane % Long.SIZE]);
        }
        return gains;
    }

    int directions() {
        return 2 * (conditions.size() + counts.size());
    }

    boolean isCount(int direction) {
        return direction / 2 >= conditions.size();
    }

    boolean isFluent(int direction) {
        return !isCount(direction) && conditions.get(direction / 2).anyOf().length == 1;
    }

    /** The layer of numbers that never go in these directions: some conditions, or one count. */
    Layer layer(BitSet directions) {
        int first = directions.nextSetBit(0);
        if (isCount(first)) {
            Count count = counts.get(first / 2 - conditions.size());
            return new Layer.Dwindling(first % 2 == 0 ? count : count.negated());
        }
        return new Layer.OneWay(directions.stream()
                .mapToObj(one -> one % 2 == 0
                        ? conditions.get(one / 2)
                        : conditions.get(one / 2).negated())
                .toList());
    }

    /** Makes a count exact over larger changes, and says whether that could be done. */
    boolean refine(int direction) {
        int index = direction / 2 - conditions.size();
        Optional<Count> further =
                index < 0 ? Optional.empty() : counts.get(index).further();
        further.ifPresent(count -> counts.set(index, count));
        return further.isPresent();
    }

    Reading read(BitParallelEvaluator lanes) {
        long[] bits = new long[conditions.size() * BitParallelEvaluator.WORDS];
        Arrays.setAll(
                bits,
                i -> conditions.get(i / BitParallelEvaluator.WORDS).evaluate(lanes, i % BitParallelEvaluator.WORDS));
        return new Reading(
                bits,
                values(counts, lanes),
                values(
                        addends.stream()
                                .map(addend -> new Count(List.of(addend), 0))
                                .toList(),
                        lanes));
    }

    private static int[][] values(List<Count> counts, BitParallelEvaluator lanes) {
        int[][] values = new int[counts.size() * BitParallelEvaluator.WORDS][];
        Arrays.setAll(
                values, i -> counts.get(i / BitParallelEvaluator.WORDS).values(lanes, i % BitParallelEvaluator.WORDS));
        return values;
    }

    /** The work of one reading. */
    long cost() {
        return BitParallelEvaluator.WORDS
                * (20L * conditions.size()
                        + addends.stream()
                                .mapToLong(addend -> 500 + 20L * addend.size())
                                .sum()
                        + counts.stream()
                                .mapToLong(count -> 500 + 20L * count.size())
                                .sum());
    }

    /** For each lane, the directions in which its move went. */
    BitSet[] changes(Reading before, Reading after) {
        BitSet[] ofLane = new BitSet[BitParallelEvaluator.LANES];
        Arrays.setAll(ofLane, lane -> new BitSet());
        for (int i = 0; i < before.conditions().length; i++) {
            for (long bits = before.conditions()[i] ^ after.conditions()[i]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                ofLane[i % BitParallelEvaluator.WORDS * 64 + bit].set(
                        i / BitParallelEvaluator.WORDS * 2 + (int) (before.conditions()[i] >>> bit & 1));
            }
        }
        for (int i = 0; i < before.counts().length; i++) {
            for (int bit = 0; bit < Long.SIZE; bit++) {
                int change = after.counts()[i][bit] - before.counts()[i][bit];
                if (change != 0) {
                    ofLane[i % BitParallelEvaluator.WORDS * 64 + bit].set(
                            (conditions.size() + i / BitParallelEvaluator.WORDS) * 2 + (change < 0 ? 1 : 0));
                }
            }
        }
        return ofLane;
    }
}
