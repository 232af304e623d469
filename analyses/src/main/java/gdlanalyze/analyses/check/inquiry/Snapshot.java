package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.budget.Budget;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A batch of reachable states from all stages of play, each with a legal joint move unless play stops there. */
public final class Snapshot {
    private final Circuit circuit;
    private final long[] inputs;
    private final long[] moving = new long[BitParallelEvaluator.WORDS];

    private Snapshot(Circuit circuit) {
        this.circuit = circuit;
        this.inputs = new long[(circuit.fluents() + circuit.moves()) * BitParallelEvaluator.WORDS];
    }

    /** Each lane of each batch is taken from a random step of random play. Empty if the budget allowed no step. */
    public static List<Snapshot> take(Inquiry inquiry, int count, Budget budget) {
        List<Snapshot> batches = Stream.generate(() -> new Snapshot(inquiry.circuit()))
                .limit(count)
                .toList();
        SplittableRandom random = new SplittableRandom(count);
        int[] steps = {0};
        inquiry.sample(
                (lanes, states, moves) -> {
                    steps[0]++;
                    long work = 0;
                    for (Snapshot batch : batches) {
                        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                            long mask = 0;
                            for (int lane = 0; lane < 64; lane++) {
                                mask |= random.nextInt(steps[0]) == 0 ? 1L << lane : 0;
                            }
                            work += 300 + (mask == 0 ? 0 : batch.copy(lanes, word, mask, moves[word]));
                        }
                    }
                    return work;
                },
                budget);
        return steps[0] == 0 ? List.of() : batches;
    }

    /** The number of states in some batches in which a move is made. */
    public static long moves(List<Snapshot> batches) {
        return batches.stream().mapToLong(batch -> Observer.count(batch.moving)).sum();
    }

    public long fluent(int fluent, int word) {
        return inputs[fluent * BitParallelEvaluator.WORDS + word];
    }

    public long move(int move, int word) {
        return fluent(circuit.fluents() + move, word);
    }

    /** The lanes in which a move is made. */
    public long moving(int word) {
        return moving[word];
    }

    public void load(BitParallelEvaluator lanes) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            for (int f = 0; f < circuit.fluents(); f++) {
                lanes.setFluent(f, word, fluent(f, word));
            }
            for (int m = 0; m < circuit.moves(); m++) {
                lanes.setMove(m, word, move(m, word));
            }
        }
    }

    private long copy(BitParallelEvaluator lanes, int word, long mask, long moves) {
        for (int input = 0; input < inputs.length / BitParallelEvaluator.WORDS; input++) {
            int at = input * BitParallelEvaluator.WORDS + word;
            inputs[at] = (inputs[at] & ~mask) | (lanes.get(circuit.gates().input(input), word) & mask);
        }
        moving[word] = (moving[word] & ~mask) | (moves & mask);
        return inputs.length / 2;
    }
}
