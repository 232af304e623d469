package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Expands single states of a circuit, with one lane for each joint move. It belongs to one thread. */
final class Stepper {
    private static final int MAX_JOINTS = 1 << 16;

    /**
     * A state and what the rules say about it.
     *
     * @param joint the moves that led here
     * @param scores for each role its goal, or -1 if that is not one number from 0 to 100; only for a terminal state
     * @param legal the moves of each role; none in a terminal state
     */
    record Node(long[] state, int[] joint, boolean terminal, int[] scores, int[][] legal) {
        /** Whether play stops here, at the end or in a deadlock. */
        boolean stops() {
            for (int[] moves : legal) {
                if (moves.length == 0) {
                    return true;
                }
            }
            return terminal;
        }

        /** The role's score where play stops. */
        int score(int role, int unclear) {
            return !terminal ? 0 : scores[role] < 0 ? unclear : scores[role];
        }
    }

    final Circuit circuit;
    private final BitParallelEvaluator lanes;
    private final Schedule inspection;
    private final Schedule transition;
    private final LegalMoves[][] legal;
    private final int[][] goalsOf;
    private final long[] packed;

    Stepper(Circuit circuit) {
        this.circuit = circuit;
        this.lanes = new BitParallelEvaluator(circuit);
        this.inspection = Schedule.of(circuit.gates(), circuit.stateOutputs(circuit.goals()));
        this.transition = Schedule.of(circuit.gates(), circuit.next());
        this.legal = LegalMoves.forAllLanes(circuit);
        this.goalsOf =
                IntStream.range(0, circuit.roles()).mapToObj(circuit::goalsOf).toArray(int[][]::new);
        this.packed = new long[BitParallelEvaluator.LANES * circuit.stateWords()];
    }

    Node inspect(long[] state) {
        System.arraycopy(state, 0, packed, 0, state.length);
        List<Node> found = new ArrayList<>();
        read(List.of(new int[0]), found);
        return found.get(0);
    }

    /** The state after each joint move, with the first role's move changing fastest. */
    List<Node> children(Node parent, Budget budget) {
        double count = parent.stops() ? 0 : 1;
        for (int[] moves : parent.legal()) {
            count *= moves.length;
        }
        if (count > MAX_JOINTS) {
            throw new LimitReached(Stop.size("one state has too many joint moves"));
        }
        List<Node> children = new ArrayList<>();
        while (children.size() < count) {
            List<int[]> joints = new ArrayList<>();
            lanes.clearMoves();
            for (int lane = 0; lane < BitParallelEvaluator.LANES && children.size() + lane < count; lane++) {
                int[] joint = new int[circuit.roles()];
                for (int role = 0, rest = children.size() + lane;
                        role < joint.length;
                        rest /= parent.legal()[role++].length) {
                    joint[role] = parent.legal()[role][rest % parent.legal()[role].length];
                    lanes.makeMove(joint[role], lane);
                }
                joints.add(joint);
            }
            for (int f = 0; f < circuit.fluents(); f++) {
                for (int word = 0; word * 64 < joints.size(); word++) {
                    lanes.setFluent(f, word, Circuit.has(parent.state(), f) ? -1 : 0);
                }
            }
            long work = lanes.run(transition);
            lanes.pack(circuit.next(), packed, joints.size());
            budget.spend(work + read(joints, children) + 25L * circuit.fluents() + 2L * circuit.moves());
        }
        return children;
    }

    private long read(List<int[]> joints, List<Node> into) {
        int words = circuit.stateWords();
        lanes.loadStates(packed, joints.size());
        long work = lanes.run(inspection) + 200L * joints.size();
        long[] used = Observer.first(joints.size());
        for (int lane = 0; lane < joints.size(); lane++) {
            boolean terminal = lanes.isTrue(circuit.terminal(), lane);
            int[][] moves = new int[circuit.roles()][];
            int[] scores = new int[terminal ? circuit.roles() : 0];
            for (int role = 0; role < moves.length; role++) {
                LegalMoves options = legal[lane >> 6][role];
                work += lane % 64 == 0
                        ? options.collect(lanes, lane >> 6, used[lane >> 6] & ~lanes.get(circuit.terminal(), lane >> 6))
                        : 0;
                moves[role] = new int[options.count(lane & 63)];
                for (int i = 0; i < moves[role].length; i++) {
                    moves[role][i] = options.move(lane & 63, i);
                }
                if (terminal) {
                    scores[role] = score(role, lane);
                }
            }
            into.add(new Node(
                    Arrays.copyOfRange(packed, lane * words, (lane + 1) * words),
                    joints.get(lane),
                    terminal,
                    scores,
                    moves));
        }
        return work;
    }

    private int score(int role, int lane) {
        List<Struct> values = Arrays.stream(goalsOf[role])
                .filter(goal -> lanes.isTrue(circuit.goals()[goal], lane))
                .mapToObj(goal -> circuit.game().goals().get(goal).value())
                .toList();
        return values.size() == 1 && Scores.isValid(values.get(0))
                ? Scores.number(values.get(0)).orElseThrow()
                : -1;
    }
}
