package gdlanalyze.analyses.play.machine;

import gdlanalyze.analyses.check.explicit.GoalReader;
import gdlanalyze.analyses.check.explicit.Observer;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Expands single states of a circuit, with one lane for each joint move. It belongs to one thread. */
public final class Stepper {
    private static final int MAX_JOINTS = 1 << 16;

    private final Circuit circuit;
    private final BitParallelEvaluator lanes;
    private final Schedule inspection;
    private final Schedule transition;
    private final LegalMoves[][] legal;
    private final GoalReader goals;
    private final int[] scores;
    private final long[] packed;

    public Stepper(Circuit circuit) {
        this.circuit = circuit;
        this.lanes = new BitParallelEvaluator(circuit);
        this.inspection = Schedule.of(circuit.gates(), circuit.stateOutputs(circuit.goals()));
        this.transition = Schedule.of(circuit.gates(), circuit.next());
        this.legal = LegalMoves.forAllLanes(circuit);
        this.goals = new GoalReader(circuit);
        this.scores = new int[BitParallelEvaluator.LANES * circuit.roles()];
        this.packed = new long[BitParallelEvaluator.LANES * circuit.stateWords()];
    }

    public Circuit circuit() {
        return circuit;
    }

    public Node inspect(long[] state) {
        System.arraycopy(state, 0, packed, 0, state.length);
        List<Node> found = new ArrayList<>();
        read(List.of(new int[0]), found);
        return found.get(0);
    }

    /** The state after each joint move, made in the state beside it. There may be one for each lane. */
    List<Node> next(List<long[]> states, List<int[]> joints, Budget budget) {
        lanes.clearMoves();
        for (int lane = 0; lane < states.size(); lane++) {
            System.arraycopy(states.get(lane), 0, packed, lane * circuit.stateWords(), circuit.stateWords());
            for (int move : joints.get(lane)) {
                lanes.makeMove(move, lane);
            }
        }
        lanes.loadStates(packed, states.size());
        List<Node> children = new ArrayList<>();
        advance(joints, children, budget);
        return children;
    }

    /** The state after each joint move, with the first role's move changing fastest. */
    public List<Node> children(Node parent, Budget budget) {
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
            advance(joints, children, budget);
        }
        return children;
    }

    private void advance(List<int[]> joints, List<Node> into, Budget budget) {
        long work = lanes.run(transition);
        lanes.pack(circuit.next(), packed, joints.size());
        budget.spend(work + read(joints, into) + 25L * circuit.fluents() + 2L * circuit.moves());
    }

    private long read(List<int[]> joints, List<Node> into) {
        int words = circuit.stateWords();
        lanes.loadStates(packed, joints.size());
        long work = lanes.run(inspection) + 200L * joints.size();
        long[] used = Observer.first(joints.size());
        for (int lane = 0; lane < joints.size(); lane++) {
            boolean terminal = lanes.isTrue(circuit.terminal(), lane);
            int[][] moves = new int[circuit.roles()][];
            int[] own = new int[terminal ? circuit.roles() : 0];
            if (lane % 64 == 0) {
                goals.read(lanes, lane >> 6, used[lane >> 6] & lanes.get(circuit.terminal(), lane >> 6), scores);
            }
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
                    own[role] = Node.valid(scores[lane * moves.length + role]);
                }
            }
            into.add(new Node(
                    Arrays.copyOfRange(packed, lane * words, (lane + 1) * words),
                    joints.get(lane),
                    terminal,
                    own,
                    moves));
        }
        return work;
    }
}
