package gdlanalyze.analyses.play.machine;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.explicit.GoalReader;
import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.check.explicit.PlayoutBatch;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The packed machine on a circuit, with one state in each lane. */
final class LaneMachine implements PackedMachine {
    private static final int LANES = BitParallelEvaluator.LANES;

    private final Circuit circuit;
    private final Stepper stepper;
    private final PlayoutBatch batch;
    private final GoalReader goals;
    private final int[] scores;
    private final int[] playoutOf = new int[LANES];
    private final int[] startedAt = new int[LANES];
    private final long[] used = new long[BitParallelEvaluator.WORDS];
    private final LaneOptions options = new LaneOptions();

    private static final class LaneOptions implements PlayoutPolicy.Options {
        private @Nullable LegalMoves legal;
        private int lane;

        @Override
        public int count() {
            return requireNonNull(legal).count(lane);
        }

        @Override
        public int move(int index) {
            return requireNonNull(legal).move(lane, index);
        }
    }

    LaneMachine(PlayoutBatch.Code code, long seed) {
        this.circuit = code.circuit();
        this.stepper = new Stepper(circuit);
        // A lane that stops is left empty, so that the next start can be added to it.
        this.batch = new PlayoutBatch(code, seed, new long[circuit.stateWords()]);
        this.goals = new GoalReader(circuit);
        this.scores = new int[LANES * circuit.roles()];
    }

    @Override
    public int width() {
        return LANES;
    }

    @Override
    public Node start(Budget budget) {
        return stepper.inspect(circuit.initialState());
    }

    @Override
    public Node inspect(long[] state, Budget budget) {
        return stepper.inspect(state);
    }

    @Override
    public List<Node> next(List<long[]> states, List<int[]> joints, Budget budget) {
        return stepper.next(states, joints, budget);
    }

    @Override
    public PlayoutPolicy uniform() {
        return (playout, legal) -> legal.move(batch.below(legal.count()));
    }

    @Override
    public Endings playOut(List<long[]> starts, PlayoutPolicy policy, int maxLength, Budget budget) {
        Endings endings = new Endings(starts.size(), circuit.roles());
        PlayoutBatch.Policy inLanes = (lane, role, legal) -> {
            if (legal.count(lane & 63) == 1) {
                return legal.move(lane & 63, 0);
            }
            options.legal = legal;
            options.lane = lane & 63;
            return policy.choose(playoutOf[lane], options);
        };
        clear();
        for (int step = 0, started = 0, oldest = 0; ; step++) {
            started = fill(starts, started, step);
            if (Observer.count(used) == 0) {
                return endings;
            }
            long work = batch.inspect(used);
            if (step - oldest >= maxLength) {
                oldest = cutOff(step, maxLength);
            }
            collect(endings, step);
            work += batch.move(inLanes);
            batch.advance();
            budget.spend(work);
        }
    }

    /** Stops the playouts that are too long, and gives the step at which the oldest of the others started. */
    private int cutOff(int step, int maxLength) {
        int oldest = step;
        for (int lane = 0; lane < LANES; lane++) {
            if (step - startedAt[lane] >= maxLength) {
                batch.stop(lane);
            } else {
                oldest = Math.min(oldest, startedAt[lane]);
            }
        }
        return oldest;
    }

    /** Empties the lanes that a budget stopped in the middle of play. */
    private void clear() {
        if (Observer.count(used) > 0) {
            Arrays.fill(used, 0);
            IntStream.range(0, LANES).forEach(batch::stop);
            batch.advance();
        }
    }

    /** Gives each idle lane the next start, and says how many have started. */
    private int fill(List<long[]> starts, int before, int step) {
        int started = before;
        for (int word = 0; word < used.length; word++) {
            for (long idle = ~used[word]; idle != 0 && started < starts.size(); idle &= idle - 1) {
                int lane = word * 64 + Long.numberOfTrailingZeros(idle);
                batch.lanes().addState(starts.get(started), lane);
                used[word] |= 1L << lane;
                playoutOf[lane] = started++;
                startedAt[lane] = step;
            }
        }
        return started;
    }

    private void collect(Endings endings, int step) {
        for (int word = 0; word < used.length; word++) {
            long stopped = used[word] & ~batch.live(word);
            long terminal = stopped & batch.lanes().get(circuit.terminal(), word);
            goals.read(batch.lanes(), word, terminal, scores);
            for (long bits = stopped; bits != 0; bits &= bits - 1) {
                int lane = word * 64 + Long.numberOfTrailingZeros(bits);
                endings.set(
                        playoutOf[lane],
                        step - startedAt[lane],
                        (terminal >>> lane & 1) != 0,
                        scores,
                        lane * circuit.roles());
            }
            used[word] &= ~stopped;
        }
    }
}
