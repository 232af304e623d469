package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Measures how much one move adds to a count, so that a solver compares no larger changes than it must. */
final class StepBounds {
    private static final int STEPS = 6;

    private final int[] most;
    private final long work;

    private StepBounds(int[] most, long work) {
        this.most = most;
        this.work = work;
    }

    /** The most conditions of a count that one move of some random play makes true; at least 1. */
    int most(int count) {
        return most[count];
    }

    long work() {
        return work;
    }

    static StepBounds of(List<Count> counts, Sampler sampler, List<long[]> landmarks) {
        int[] most = new int[counts.size()];
        Arrays.fill(most, 1);
        long work = sampler.start(landmarks);
        for (int step = 0; step < STEPS; step++) {
            List<long[]> before =
                    counts.stream().map(count -> read(count, sampler.lanes())).toList();
            int[] moving = IntStream.range(0, BitParallelEvaluator.LANES)
                    .filter(sampler::isLive)
                    .toArray();
            work += sampler.step(landmarks);
            for (int i = 0; i < most.length; i++) {
                int[] risen = risen(before.get(i), read(counts.get(i), sampler.lanes()));
                most[i] = Math.max(
                        most[i],
                        Arrays.stream(moving).map(lane -> risen[lane]).max().orElse(0));
            }
        }
        return new StepBounds(most, work);
    }

    /** The conditions in the first word of lanes, then in the second, and so on. */
    private static long[] read(Count count, BitParallelEvaluator lanes) {
        return IntStream.range(0, BitParallelEvaluator.WORDS)
                .boxed()
                .flatMap(word -> count.addends().stream().map(addend -> addend.evaluate(lanes, word)))
                .flatMapToLong(Arrays::stream)
                .toArray();
    }

    private static int[] risen(long[] before, long[] after) {
        int[] risen = new int[BitParallelEvaluator.LANES];
        for (int i = 0; i < before.length; i++) {
            for (long bits = after[i] & ~before[i]; bits != 0; bits &= bits - 1) {
                risen[
                        i / (before.length / BitParallelEvaluator.WORDS) * Long.SIZE
                                + Long.numberOfTrailingZeros(bits)]++;
            }
        }
        return risen;
    }
}
