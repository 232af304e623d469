package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Components;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.function.Function;

/** Every state that can follow a root, which is state 0, and every move between them. */
public final class GameGraph {
    /** The score of a role that has no goal, or several, or one that is not a number. */
    public static final int UNCLEAR = GoalReader.UNCLEAR;

    private final Circuit circuit;
    private final StateGraph graph;
    private final StateTable table;
    private final BitSet terminal;
    private final Function<Circuit, Expander> newExpander;
    private final Lazy<Expander> expander;

    GameGraph(
            Circuit circuit,
            StateGraph graph,
            StateTable table,
            BitSet terminal,
            Function<Circuit, Expander> newExpander) {
        this.circuit = circuit;
        this.graph = graph;
        this.table = table;
        this.terminal = terminal;
        this.newExpander = newExpander;
        this.expander = new Lazy<>(() -> newExpander.apply(circuit));
    }

    public int states() {
        return table.size();
    }

    /** The number of a packed state, if it is one of these. */
    public OptionalInt find(long[] state) {
        int number = table.find(state, 0);
        return number < 0 ? OptionalInt.empty() : OptionalInt.of(number);
    }

    public int roles() {
        return graph.roles;
    }

    public boolean isTerminal(int state) {
        return terminal.get(state);
    }

    public int score(int state, int role) {
        return graph.scores.get(state * graph.roles + role);
    }

    /** The number of legal moves of a role. */
    public int options(int state, int role) {
        return graph.moveCounts.get(state * graph.roles + role);
    }

    /** The number of joint moves, which is 0 where play stops. The first role's move changes fastest among them. */
    public int joints(int state) {
        return graph.firstEdge.get(state + 1) - graph.firstEdge.get(state);
    }

    public int successor(int state, int joint) {
        return graph.edges.get(graph.firstEdge.get(state) + joint);
    }

    /** Which of its options a role takes in a joint move. */
    public int option(int state, int joint, int role) {
        int rest = joint;
        for (int earlier = 0; earlier < role; earlier++) {
            rest /= options(state, earlier);
        }
        return rest % options(state, role);
    }

    /** The moves of the circuit that a joint move consists of. */
    public int[] moves(int state, int joint) {
        return expander.get().jointMove(state, joint);
    }

    /** The components, each after all that it leads to. */
    public Components components() {
        return graph.components();
    }

    /** A shortest play to a state. No state has a longer one than a state with a higher number. */
    public Play playTo(int state) {
        IntArrayList path = graph.pathTo(state);
        IntArrayList moves = new IntArrayList();
        for (int i = 0; i + 1 < path.size(); i++) {
            moves.add(moves(path.get(i), graph.ordinal(path.get(i), path.get(i + 1))));
        }
        return circuit.play(moves.toArray(), OptionalInt.empty());
    }

    /** Shows an observer of an overlay all states in their order and, if wanted, all joint moves too. */
    public void sweep(Circuit overlay, Observer observer, boolean withMoves, Budget budget) {
        Expander fresh = newExpander.apply(overlay);
        fresh.observer = observer;
        int run = BitParallelEvaluator.LANES;
        for (int first = 0; first < states(); ) {
            int count = Math.min(run, states() - first);
            try {
                first += (withMoves ? fresh.expand(first, count, budget) : fresh.inspect(first, count, budget)).count();
            } catch (Expander.TooWide wide) {
                run = wide.states / 2;
            }
        }
    }
}
