package gdlanalyze.analyses.model.circuit;

import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A circuit behind the interface of the rule-based machine. It uses one lane; bulk work goes to {@link BitParallelEvaluator} directly. */
public final class CircuitMachine implements StateMachine {
    private final Circuit circuit;
    private final GroundGame game;
    private final BitParallelEvaluator lanes;
    private final Schedule inspection;
    private final Schedule transition;

    private @Nullable Set<Struct> loaded;

    public CircuitMachine(Circuit circuit) {
        this.circuit = circuit;
        this.game = circuit.game();
        this.lanes = new BitParallelEvaluator(circuit);
        this.inspection = Schedule.of(circuit.gates(), circuit.stateOutputs(circuit.goals()));
        this.transition = inspection.then(circuit.next());
    }

    @Override
    public int roles() {
        return circuit.roles();
    }

    @Override
    public Set<Struct> initialState() {
        return state(fluent -> game.fluents().get(fluent).initial());
    }

    @Override
    public boolean isTerminal(Set<Struct> state) {
        return in(state).isTrue(circuit.terminal(), 0);
    }

    @Override
    public List<Struct> legalMoves(Set<Struct> state, int role) {
        in(state);
        return IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                .filter(move -> lanes.isTrue(circuit.legal()[move], 0))
                .mapToObj(move -> game.moves().get(move).term())
                .toList();
    }

    @Override
    public List<Struct> goals(Set<Struct> state, int role) {
        in(state);
        return Arrays.stream(circuit.goalsOf(role))
                .filter(goal -> lanes.isTrue(circuit.goals()[goal], 0))
                .mapToObj(goal -> game.goals().get(goal).value())
                .toList();
    }

    @Override
    public Set<Struct> next(Set<Struct> state, List<Struct> jointMove) {
        in(state).clearMoves();
        for (int role = 0; role < roles(); role++) {
            lanes.makeMove(circuit.moveNumber(role, jointMove.get(role)), 0);
        }
        lanes.run(transition);
        return state(fluent -> lanes.isTrue(circuit.next()[fluent], 0));
    }

    /** It has no budget, so a caller that has one charges this. */
    public long workPerMove() {
        return 10L * circuit.gates().nodes() + 100L * circuit.fluents();
    }

    private BitParallelEvaluator in(Set<Struct> state) {
        if (!state.equals(loaded)) {
            for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
                lanes.setFluent(
                        fluent, 0, state.contains(game.fluents().get(fluent).term()) ? 1 : 0);
            }
            lanes.run(inspection);
            loaded = state;
        }
        return lanes;
    }

    private Set<Struct> state(IntPredicate holds) {
        Set<Struct> state = new HashSet<>(game.constantFluents());
        IntStream.range(0, circuit.fluents())
                .filter(holds)
                .forEach(fluent -> state.add(game.fluents().get(fluent).term()));
        return Set.copyOf(state);
    }
}
