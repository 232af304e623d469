package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Inspects a run of states and computes all their successors. Each thread of a search has its own. */
final class Expander {
    private static final long MAX_SUCCESSOR_WORDS = 1L << 22;
    // States are loaded 64 at a time, so a few cost nearly as much as many.
    private static final int LEAST_CHARGED = 32;

    /**
     * What was found for the states from {@code first} on.
     *
     * @param moveCounts for each state and role, the number of legal moves; 0 in a terminal state
     * @param scores for each state and role, its goal as {@link GoalReader} gives it
     * @param successors for each joint move, with the first role's move changing fastest, the number of the next state if
     *     the table has it, or else -1, and then the state is the next one in {@code fresh}
     * @param hits for the terminal literal and then each target, the lanes in which it is true
     */
    record Expansion(
            int first,
            int count,
            int[] moveCounts,
            int[] scores,
            IntArrayList successors,
            LongArrayList fresh,
            List<BitSet> hits) {}

    private final Signals signals;
    private final Circuit circuit;
    private final StateTable table;
    private final Schedule inspection;
    private final Schedule transition;
    private final BitParallelEvaluator lanes;
    private final GoalReader goals;
    private final LegalMoves[][] legal;
    private final long[] packed;
    private final Sightings sightings = new Sightings();
    private int filled;
    /** Hears of each batch of states, and of each batch of moves. */
    Observer observer = (unused, states, moves) -> 0;

    /** The observer may evaluate any gate of the circuit, which is that of the signals or an overlay on it. */
    Expander(Signals signals, Circuit circuit, StateTable table, Schedule inspection, Schedule transition) {
        this.signals = signals;
        this.circuit = circuit;
        this.table = table;
        this.inspection = inspection;
        this.transition = transition;
        this.lanes = new BitParallelEvaluator(circuit);
        this.goals = new GoalReader(circuit);
        this.legal = LegalMoves.forAllLanes(circuit);

        this.packed = new long[BitParallelEvaluator.LANES * circuit.stateWords()];
    }

    /** The fluents and moves of all states inspected so far. */
    Sightings sightings() {
        return sightings;
    }

    Expansion expand(int first, int count, Budget budget) {
        Expansion result = inspect(first, count, budget);
        int roles = circuit.roles();
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += jointMoves(result.moveCounts(), i * roles, roles);
        }
        if (total * circuit.stateWords() > MAX_SUCCESSOR_WORDS) {
            throw new TooWide(count);
        }
        filled = 0;
        lanes.clearMoves();
        for (int i = 0; i < count; i++) {
            int joints = (int) jointMoves(result.moveCounts(), i * roles, roles);
            for (int joint = 0; joint < joints; joint++) {
                table.copy(first + i, packed, filled * circuit.stateWords());
                int rest = joint;
                for (LegalMoves moves : legal[i >> 6]) {
                    int options = moves.count(i & 63);
                    lanes.makeMove(moves.move(i & 63, options == 1 ? 0 : rest % options), filled);
                    rest = options == 1 ? rest : rest / options;
                }
                if (++filled == BitParallelEvaluator.LANES) {
                    flush(result, budget);
                }
            }
        }
        if (filled > 0) {
            flush(result, budget);
        }
        return result;
    }

    /** The moves of one of the joint moves of a state, numbered as in {@link Expansion#successors}. */
    int[] jointMove(int state, int ordinal) {
        inspect(state, 1, Budget.unlimited());
        int[] joint = new int[circuit.roles()];
        int rest = ordinal;
        for (int role = 0; role < joint.length; role++) {
            joint[role] = legal[0][role].move(0, rest % legal[0][role].count(0));
            rest /= legal[0][role].count(0);
        }
        return joint;
    }

    static double jointMoves(int[] moveCounts, int from, int roles) {
        double product = 1;
        for (int role = 0; role < roles; role++) {
            product *= moveCounts[from + role];
        }
        return product;
    }

    Expansion inspect(int first, int count, Budget budget) {
        int roles = circuit.roles();
        for (int i = 0; i < count; i++) {
            table.copy(first + i, packed, i * circuit.stateWords());
        }
        lanes.loadStates(packed, count);
        long work = lanes.run(inspection)
                + Math.max(count, LEAST_CHARGED) * 20L * circuit.stateWords()
                + count * 30L * roles;
        int[] moveCounts = new int[count * roles];
        int[] scores = new int[count * roles];
        for (int word = 0; word * 64 < count; word++) {
            long used = count - word * 64 >= 64 ? -1 : (1L << count) - 1;
            sightings.cover(circuit, lanes, word, used);
            goals.read(lanes, word, used, scores);
            for (int role = 0; role < roles; role++) {
                work += legal[word][role].collect(lanes, word, used & ~lanes.get(circuit.terminal(), word));
                for (int i = word * 64; i < Math.min(count, word * 64 + 64); i++) {
                    moveCounts[i * roles + role] = legal[word][role].count(i & 63);
                }
            }
        }
        List<BitSet> hits = new ArrayList<>(List.of(lanesOf(circuit.terminal(), count)));
        signals.literals().values().forEach(literal -> hits.add(lanesOf(literal, count)));
        budget.spend(work + observer.observe(lanes, Observer.first(count), Observer.first(0)));
        return new Expansion(first, count, moveCounts, scores, new IntArrayList(), new LongArrayList(), hits);
    }

    private BitSet lanesOf(int literal, int count) {
        long[] words = new long[BitParallelEvaluator.WORDS];
        Arrays.setAll(words, word -> lanes.get(literal, word));
        return BitSet.valueOf(words).get(0, count);
    }

    private void flush(Expansion result, Budget budget) {
        int words = circuit.stateWords();
        lanes.loadStates(packed, filled);
        budget.spend(
                lanes.run(transition) + circuit.moves() + filled * 90L + Math.max(filled, LEAST_CHARGED) * 30L * words);
        lanes.pack(circuit.next(), packed, filled);
        budget.spend(observer.observe(lanes, Observer.first(filled), Observer.first(filled)));
        for (int lane = 0; lane < filled; lane++) {
            int known = table.find(packed, lane * words);
            result.successors().add(known);
            if (known < 0) {
                result.fresh().add(packed, lane * words, words);
            }
        }
        filled = 0;
        lanes.clearMoves();
    }

    /** The states had too many successors to hold at once. */
    static final class TooWide extends RuntimeException {
        final int states;

        TooWide(int states) {
            super(null, null, false, false);
            this.states = states;
        }
    }
}
