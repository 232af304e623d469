package gdlanalyze.analyses.infer.decompose;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.inquiry.Snapshot;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Partition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds out what moves really change and what fluents really read, by trying other moves and flipping fluents in sampled states. */
final class Experiments {
    private static final int BATCHES = 4;

    final List<Snapshot> samples;
    /** For each move, the fluents that it was seen to add or remove. */
    final BitSet[] effects;
    /** The moves that were legal in some sample. */
    final BitSet tried = new BitSet();

    private final Circuit circuit;
    private final Schedule schedule;
    private final BitParallelEvaluator usual;
    private final BitParallelEvaluator altered;
    private final Budget budget;

    Experiments(Inquiry inquiry, BitSet fluents, Budget budget) {
        this.circuit = inquiry.circuit();
        this.budget = budget;
        this.samples = Snapshot.take(inquiry, BATCHES, Share.EXPERIMENT_SAMPLE.of(budget));
        this.schedule = Schedule.of(
                circuit.gates(),
                circuit.stateOutputs(
                        fluents.stream().map(f -> circuit.next()[f]).toArray()));
        this.usual = new BitParallelEvaluator(circuit);
        this.altered = new BitParallelEvaluator(circuit);
        this.effects = Stream.generate(BitSet::new).limit(circuit.moves()).toArray(BitSet[]::new);
        int[] watched = fluents.stream().toArray();
        for (Snapshot sample : samples) {
            enter(sample);
            IntStream.range(0, circuit.roles()).forEach(role -> tryMoves(sample, role, watched));
        }
    }

    /** The lanes of a sample as it is, with the legal moves evaluated. */
    BitParallelEvaluator enter(Snapshot sample) {
        sample.load(usual);
        sample.load(altered);
        budget.spend(usual.run(schedule));
        return usual;
    }

    /** Joins each fluent with those whose next value, or whose chance of being changed, depends on it. */
    void link(BitSet fluents, Partition partition) {
        List<IntArrayList> changers =
                Stream.generate(IntArrayList::new).limit(circuit.fluents()).toList();
        IntStream.range(0, effects.length)
                .forEach(move ->
                        effects[move].stream().forEach(f -> changers.get(f).add(move)));
        int[] watched = fluents.stream().toArray();
        for (Snapshot sample : samples) {
            enter(sample);
            for (int flipped : watched) {
                if (Arrays.stream(watched).allMatch(f -> partition.together(f, flipped))) {
                    return;
                }
                flip(sample, flipped, true);
                budget.spend(altered.run(schedule) + 12L * (watched.length + circuit.moves()));
                IntStream.range(0, BitParallelEvaluator.WORDS)
                        .forEach(word -> compare(sample, word, flipped, watched, changers, partition));
                flip(sample, flipped, false);
            }
        }
    }

    /** For each part and move, a hash of what becomes of the part if that move is made in the samples, legal or not. */
    long[][] signatures(List<BitSet> parts) {
        long[][] hashes = new long[parts.size()][circuit.moves()];
        for (Snapshot sample : samples.subList(0, (samples.size() + 1) / 2)) {
            for (int role = 0; role < circuit.roles(); role++) {
                enter(sample);
                forEachMove(role, move -> true, move -> {
                    for (int p = 0; p < parts.size(); p++) {
                        for (int f = parts.get(p).nextSetBit(0);
                                f >= 0;
                                f = parts.get(p).nextSetBit(f + 1)) {
                            for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                                hashes[p][move] = BitMixer.mix64(hashes[p][move]
                                        + (altered.get(circuit.next()[f], word) & sample.moving(word))
                                        + 1);
                            }
                        }
                    }
                });
            }
        }
        return hashes;
    }

    /** A flip counts only where play goes on much as before. Otherwise it has ended the game or a phase, which touches every part. */
    private void compare(
            Snapshot sample, int word, int flipped, int[] watched, List<IntArrayList> changers, Partition partition) {
        long similar = sample.moving(word) & ~altered.get(circuit.terminal(), word);
        long stillLegal = similar;
        BitSet touched = new BitSet();
        for (int role = 0; role < circuit.roles(); role++) {
            long common = 0;
            for (int move = circuit.firstMove()[role]; move < circuit.firstMove()[role + 1]; move++) {
                long before = usual.get(circuit.legal()[move], word);
                long after = altered.get(circuit.legal()[move], word);
                common |= before & after;
                stillLegal &= after | ~sample.move(move, word);
                if (before != after) {
                    touched.or(effects[move]);
                }
            }
            similar &= common;
        }
        for (int f : watched) {
            long differs = (usual.get(circuit.next()[f], word) ^ altered.get(circuit.next()[f], word)) & stillLegal;
            if (differs == 0 && touched.get(f) && !partition.together(f, flipped)) {
                differs = (anyLegal(usual, changers.get(f), word) ^ anyLegal(altered, changers.get(f), word)) & similar;
            }
            if (differs != 0) {
                partition.join(f, flipped);
            }
        }
    }

    private long anyLegal(BitParallelEvaluator lanes, IntArrayList moves, int word) {
        long any = 0;
        for (int i = 0; i < moves.size(); i++) {
            any |= lanes.get(circuit.legal()[moves.get(i)], word);
        }
        budget.spend(2L * moves.size());
        return any;
    }

    private void flip(Snapshot sample, int fluent, boolean flipped) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            altered.setFluent(fluent, word, sample.fluent(fluent, word) ^ (flipped ? -1 : 0));
        }
    }

    private long legal(Snapshot sample, int move, int word) {
        return usual.get(circuit.legal()[move], word) & sample.moving(word);
    }

    /**
     * A move adds a fluent if that would not appear without a move of the role, nor with most of its moves. It removes one if
     * that would stay without a move, or stays with half of the legal ones. So what fades by itself, and what a frame rule
     * keeps only for the moves that it names, is no effect.
     */
    private void tryMoves(Snapshot sample, int role, int[] watched) {
        int moves = circuit.firstMove()[role + 1] - circuit.firstMove()[role];
        IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                .forEach(move -> force(move, 0));
        altered.run(schedule);
        long[] unmoved = IntStream.range(0, watched.length * BitParallelEvaluator.WORDS)
                .mapToLong(at -> altered.get(
                        circuit.next()[watched[at / BitParallelEvaluator.WORDS]], at % BitParallelEvaluator.WORDS))
                .toArray();
        int[] options = new int[BitParallelEvaluator.LANES];
        int[] changers = new int[watched.length * BitParallelEvaluator.LANES];
        forEachMove(role, move -> true, move -> {
            for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                for (long bits = legal(sample, move, word); bits != 0; bits &= bits - 1) {
                    options[word * 64 + Long.numberOfTrailingZeros(bits)]++;
                    tried.set(move);
                }
            }
            forEachChange(sample, move, watched, unmoved, at -> changers[at]++);
        });
        forEachMove(
                role,
                tried::get,
                move -> forEachChange(sample, move, watched, unmoved, at -> {
                    int fluent = watched[at / BitParallelEvaluator.LANES];
                    int lane = at % BitParallelEvaluator.LANES;
                    boolean effect = usual.isTrue(circuit.holds(fluent), lane)
                            ? (unmoved[at / 64] >>> lane & 1) != 0 || 2 * changers[at] <= options[lane]
                            : moves < 3 || 5 * changers[at] <= 3 * moves;
                    if (effect && usual.isTrue(circuit.legal()[move], lane)) {
                        effects[move].set(fluent);
                    }
                }));
        sample.load(altered);
    }

    /** Visits each watched fluent and lane in which the move now made adds it, or is legal and removes it. */
    private void forEachChange(Snapshot sample, int move, int[] watched, long[] unmoved, IntConsumer visitor) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            long legal = legal(sample, move, word);
            for (int i = 0; i < watched.length; i++) {
                long now = sample.fluent(watched[i], word);
                long next = altered.get(circuit.next()[watched[i]], word);
                for (long bits = (next & ~now & ~unmoved[i * BitParallelEvaluator.WORDS + word] & sample.moving(word))
                                | (now & ~next & legal);
                        bits != 0;
                        bits &= bits - 1) {
                    visitor.accept(i * BitParallelEvaluator.LANES + word * 64 + Long.numberOfTrailingZeros(bits));
                }
            }
        }
    }

    /** Makes each wanted move of a role in all lanes in turn, beside the sampled moves of the other roles. */
    private void forEachMove(int role, IntPredicate wanted, IntConsumer observer) {
        int[] moves = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                .toArray();
        Arrays.stream(moves).forEach(move -> force(move, 0));
        for (int move : moves) {
            if (wanted.test(move)) {
                force(move, -1);
                budget.spend(altered.run(schedule) + 12L * circuit.fluents());
                observer.accept(move);
                force(move, 0);
            }
        }
    }

    private void force(int move, long lanes) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            altered.setMove(move, word, lanes);
        }
    }
}
