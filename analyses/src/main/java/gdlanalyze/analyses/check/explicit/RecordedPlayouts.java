package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.Set;

/** Walkers that remember the moves of each lane, can start from any known state, and report the targets that they meet. */
final class RecordedPlayouts {
    private static final int RECENT = 64;

    /** A reachable state, and the moves that lead to it, one joint move after another. */
    record Start(long[] state, int[] moves) {}

    final PlayoutBatch walkers;
    /** The packed state of each lane. */
    long[] states;
    /** The same, one move earlier; for a lane that has just started, its present state. */
    long[] previous;

    private final Signals signals;
    private final Circuit circuit;
    private final int words;
    private final IntArrayList[] moves = new IntArrayList[BitParallelEvaluator.LANES];
    private final GoalReader goals;
    private int[] scores;
    private int[] previousScores;
    private final boolean[] fresh = new boolean[BitParallelEvaluator.LANES];
    // For each lane, a small table of the hashes of its states since it started, and the depth of each plus one.
    private final long[] recentHashes = new long[BitParallelEvaluator.LANES * RECENT];
    private final int[] recentDepths = new int[BitParallelEvaluator.LANES * RECENT];

    RecordedPlayouts(Signals signals, PlayoutBatch.Code code, long seed) {
        this.signals = signals;
        this.circuit = signals.circuit();
        this.words = circuit.stateWords();
        this.walkers = new PlayoutBatch(code, seed);
        this.states = new long[BitParallelEvaluator.LANES * words];
        this.previous = new long[BitParallelEvaluator.LANES * words];
        this.goals = new GoalReader(circuit);
        this.scores = new int[BitParallelEvaluator.LANES * circuit.roles()];
        this.previousScores = scores.clone();
        Arrays.setAll(moves, lane -> new IntArrayList());
        Start origin = origin();
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            restart(lane, origin);
        }
    }

    Start origin() {
        return new Start(circuit.initialState(), new int[0]);
    }

    int depth(int lane) {
        return moves[lane].size() / circuit.roles();
    }

    /** The move that a role made some joint moves ago, or -1. Call it only while that role is choosing. */
    int earlierMove(int lane, int ago) {
        int at = moves[lane].size() - ago * circuit.roles();
        return at < 0 ? -1 : moves[lane].get(at);
    }

    Start snapshot(int lane) {
        return new Start(Arrays.copyOfRange(states, lane * words, (lane + 1) * words), moves[lane].toArray());
    }

    void restart(int lane, Start start) {
        System.arraycopy(start.state(), 0, states, lane * words, words);
        System.arraycopy(start.state(), 0, previous, lane * words, words);
        moves[lane].elementsCount = 0;
        moves[lane].add(start.moves());
        fresh[lane] = true;
        Arrays.fill(recentDepths, lane * RECENT, (lane + 1) * RECENT, 0);
    }

    /** Evaluates every lane, and adds a play to {@code found} for each wanted target that one shows. Gives the work. */
    long inspect(Set<Target> wanted, Sightings found) {
        walkers.lanes.loadStates(states, BitParallelEvaluator.LANES);
        long work = walkers.inspect() + BitParallelEvaluator.LANES * 25L * words + 40L * wanted.size();
        for (Target target : wanted) {
            Integer literal = signals.literals().get(target);
            for (int word = 0; literal != null && word < BitParallelEvaluator.WORDS; word++) {
                for (long bits = walkers.lanes.get(literal, word); bits != 0; bits &= bits - 1) {
                    report(target, word * 64 + Long.numberOfTrailingZeros(bits), OptionalInt.empty(), found);
                }
            }
        }
        if (wanted.contains(Target.LOOP)) {
            work += findLoops(found);
        }
        if (wanted.contains(Target.GOAL_FALLS)) {
            work += findFalls(found);
        } else {
            Arrays.fill(scores, GoalReader.UNCLEAR);
        }
        return work;
    }

    /** Moves the live lanes on. The caller must then restart all others. Gives the work. */
    long move(PlayoutBatch.Policy policy) {
        long work = walkers.move((lane, role, options) -> {
            int move = policy.choose(lane, role, options);
            moves[lane].add(move);
            return move;
        });
        long[] spare = previous;
        previous = states;
        states = spare;
        walkers.lanes.pack(circuit.next(), states, BitParallelEvaluator.LANES);
        Arrays.fill(fresh, false);
        return work + BitParallelEvaluator.LANES * 10L * circuit.roles();
    }

    private long findLoops(Sightings found) {
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            long hash = StateTable.hash(states, lane * words, words);
            int slot = lane * RECENT + (int) (hash & (RECENT - 1));
            if (recentDepths[slot] > 0 && recentHashes[slot] == hash) {
                report(Target.LOOP, lane, OptionalInt.of(recentDepths[slot] - 1), found);
            }
            recentHashes[slot] = hash;
            recentDepths[slot] = depth(lane) + 1;
        }
        return BitParallelEvaluator.LANES * (15L + 2L * words);
    }

    private long findFalls(Sightings found) {
        int[] spare = previousScores;
        previousScores = scores;
        scores = spare;
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            goals.read(walkers.lanes, word, -1, scores);
        }
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            for (int role : signals.players()) {
                int at = lane * circuit.roles() + role;
                if (!fresh[lane] && GoalReader.falls(previousScores[at], scores[at])) {
                    report(Target.GOAL_FALLS, lane, OptionalInt.empty(), found);
                }
            }
        }
        return BitParallelEvaluator.LANES * 8L * circuit.roles() + 4L * circuit.goals().length;
    }

    private void report(Target target, int lane, OptionalInt loopStart, Sightings found) {
        if (found.wants(target, depth(lane))) {
            found.add(target, circuit.play(moves[lane].toArray(), loopStart));
        }
    }
}
