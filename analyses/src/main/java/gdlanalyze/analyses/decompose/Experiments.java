package gdlanalyze.analyses.decompose;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.circuit.Schedule;
import gdlanalyze.analyses.inquiry.Inquiry;
import gdlanalyze.analyses.inquiry.Snapshot;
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
    /** For each move, the fluents that come out differently from how most other moves leave them. */
    final BitSet[] effects;
    /** The moves that were legal in some sample. */
    final BitSet tried = new BitSet();

    private final Circuit circuit;
    private final Schedule schedule;
    private final Lanes usual;
    private final Lanes altered;
    private final Budget budget;

    Experiments(Inquiry inquiry, BitSet fluents, Budget budget) {
        this.circuit = inquiry.circuit();
        this.budget = budget;
        this.samples = Snapshot.take(inquiry, BATCHES, budget.share(0.2));
        this.schedule = Schedule.of(circuit.gates(), circuit.stateOutputs(fluents.stream().map(f -> circuit.next()[f]).toArray()));
        this.usual = new Lanes(circuit);
        this.altered = new Lanes(circuit);
        this.effects = Stream.generate(BitSet::new).limit(circuit.moves()).toArray(BitSet[]::new);
        int[] watched = fluents.stream().toArray();
        for (Snapshot sample : samples) {
            enter(sample);
            IntStream.range(0, circuit.roles()).forEach(role -> tryMoves(sample, role, watched));
        }
    }

    /** The lanes of a sample as it is, with the legal moves evaluated. */
    Lanes enter(Snapshot sample) {
        sample.load(usual);
        sample.load(altered);
        budget.spend(usual.run(schedule));
        return usual;
    }

    /** Joins each fluent with those whose next value, or whose chance of being changed, depends on it. */
    void link(BitSet fluents, Partition partition) {
        List<IntArrayList> changers = Stream.generate(IntArrayList::new).limit(circuit.fluents()).toList();
        IntStream.range(0, effects.length).forEach(move -> effects[move].stream().forEach(f -> changers.get(f).add(move)));
        int[] watched = fluents.stream().toArray();
        for (Snapshot sample : samples) {
            enter(sample);
            for (int flipped : watched) {
                if (Arrays.stream(watched).allMatch(f -> partition.together(f, flipped))) {
                    return;
                }
                flip(sample, flipped, true);
                budget.spend(altered.run(schedule) + 12L * (watched.length + circuit.moves()));
                IntStream.range(0, Lanes.WORDS).forEach(word -> compare(sample, word, flipped, watched, changers, partition));
                flip(sample, flipped, false);
            }
        }
    }

    /** For each part and move, a hash of what becomes of the part if that move is made in every sample, legal or not. */
    long[][] signatures(List<BitSet> parts) {
        long[][] hashes = new long[parts.size()][circuit.moves()];
        for (Snapshot sample : samples) {
            for (int role = 0; role < circuit.roles(); role++) {
                enter(sample);
                forEachMove(role, move -> true, move -> {
                    for (int p = 0; p < parts.size(); p++) {
                        for (int f = parts.get(p).nextSetBit(0); f >= 0; f = parts.get(p).nextSetBit(f + 1)) {
                            for (int word = 0; word < Lanes.WORDS; word++) {
                                hashes[p][move] = BitMixer.mix64(hashes[p][move] + (altered.get(circuit.next()[f], word) & sample.moving(word)) + 1);
                            }
                        }
                    }
                });
            }
        }
        return hashes;
    }

    /** A flip counts only where play goes on much as before. Otherwise it has ended the game or a phase, which touches every part. */
    private void compare(Snapshot sample, int word, int flipped, int[] watched, List<IntArrayList> changers, Partition partition) {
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

    private long anyLegal(Lanes lanes, IntArrayList moves, int word) {
        long any = 0;
        for (int i = 0; i < moves.size(); i++) {
            any |= lanes.get(circuit.legal()[moves.get(i)], word);
        }
        budget.spend(2L * moves.size());
        return any;
    }

    private void flip(Snapshot sample, int fluent, boolean flipped) {
        for (int word = 0; word < Lanes.WORDS; word++) {
            altered.setFluent(fluent, word, sample.fluent(fluent, word) ^ (flipped ? -1 : 0));
        }
    }

    private long legal(Snapshot sample, int move, int word) {
        return usual.get(circuit.legal()[move], word) & sample.moving(word);
    }

    private void tryMoves(Snapshot sample, int role, int[] watched) {
        int[] options = new int[Lanes.COUNT];
        int[] made = new int[Lanes.COUNT];
        // For each fluent and lane, the moves whose outcome differs from that of the move made.
        IntObjectHashMap<IntArrayList> deviants = new IntObjectHashMap<>();
        forEachMove(role, move -> IntStream.range(0, Lanes.WORDS).anyMatch(word -> legal(sample, move, word) != 0), move -> {
            tried.set(move);
            for (int word = 0; word < Lanes.WORDS; word++) {
                long legal = legal(sample, move, word);
                for (long bits = legal; bits != 0; bits &= bits - 1) {
                    int lane = word * 64 + Long.numberOfTrailingZeros(bits);
                    options[lane]++;
                    made[lane] = (sample.move(move, word) >>> lane & 1) != 0 ? move : made[lane];
                }
                for (int f : legal == 0 ? new int[0] : watched) {
                    for (long bits = (usual.get(circuit.next()[f], word) ^ altered.get(circuit.next()[f], word)) & legal; bits != 0; bits &= bits - 1) {
                        int key = f * Lanes.COUNT + word * 64 + Long.numberOfTrailingZeros(bits);
                        if (!deviants.containsKey(key)) {
                            deviants.put(key, new IntArrayList());
                        }
                        deviants.get(key).add(move);
                        budget.spend(40);
                    }
                }
            }
        });
        for (int key : deviants.keys().toArray()) {
            int f = key / Lanes.COUNT;
            int lane = key % Lanes.COUNT;
            int[] others = deviants.get(key).toArray();
            boolean kept = usual.isTrue(circuit.next()[f], lane) == usual.isTrue(circuit.holds(f), lane);
            boolean few = 2 * others.length < options[lane] || (2 * others.length == options[lane] && kept);
            Arrays.stream(few ? others : new int[] {made[lane]}).forEach(move -> effects[move].set(f));
        }
        sample.load(altered);
    }

    /** Makes each wanted move of a role in all lanes in turn, beside the sampled moves of the other roles. */
    private void forEachMove(int role, IntPredicate wanted, IntConsumer observer) {
        int[] moves = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1]).toArray();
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
        for (int word = 0; word < Lanes.WORDS; word++) {
            altered.setMove(move, word, lanes);
        }
    }
}
