package gdlanalyze.analyses.check.obligation;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A circuit, with the gates for some targets.
 *
 * @param players the roles that need a goal
 * @param literals for the targets that a single state decides
 * @param inMoves for those that a state and a joint move decide
 */
public record Signals(Circuit circuit, int[] players, Map<Target, Integer> literals, Map<Target, Integer> inMoves) {
    /** The targets of the properties, in an overlay. A declaration that is too costly to evaluate gets no literal. */
    public static Signals of(Circuit game, RuleMachine machine) {
        Circuit circuit = game.overlay();
        Aig gates = circuit.gates();
        int terminal = circuit.terminal();
        int[] players = bare(circuit, machine.game()).players();
        int stuck = any(gates, IntStream.range(0, circuit.roles()), role -> Aig.not(gates.or(circuit.legalOf(role))));
        int none = any(gates, Arrays.stream(players), role -> Aig.not(gates.or(goals(circuit, role, value -> true))));
        int several = any(gates, Arrays.stream(players), role -> gates.atLeastTwo(goals(circuit, role, value -> true)));
        int invalid = any(
                gates, Arrays.stream(players), role -> gates.or(goals(circuit, role, value -> !Scores.isValid(value))));

        Map<Target, Integer> literals = new LinkedHashMap<>();
        literals.put(Target.DEADLOCK, gates.and(Aig.not(terminal), stuck));
        literals.put(Target.GOAL_MISSING, gates.and(terminal, none));
        literals.put(Target.GOAL_AMBIGUOUS, gates.and(terminal, several));
        literals.put(Target.GOAL_RANGE, gates.and(terminal, invalid));
        literals.put(Target.NO_SINGLE_GOAL, gates.or(none, several));
        for (int role : players) {
            literals.put(Target.win(role), gates.and(terminal, gates.or(goals(circuit, role, Scores.WIN::equals))));
        }
        Declarations declarations = new Declarations(machine);
        if (declarations.isMeaningful(Keywords.BASE)) {
            Attempt.run(() -> literals.put(Target.UNDECLARED_FLUENT, undeclaredFluent(circuit, declarations)));
        }
        if (declarations.isMeaningful(Keywords.INPUT)) {
            Attempt.run(() -> literals.put(Target.UNDECLARED_MOVE, undeclaredMove(circuit, declarations)));
        }
        gates.freeze();
        return new Signals(circuit, players, Collections.unmodifiableMap(literals), Map.of());
    }

    /** With no target. */
    public static Signals bare(Circuit circuit, Game game) {
        return new Signals(
                circuit,
                IntStream.range(0, circuit.roles()).filter(game::isPlayer).toArray(),
                Map.of(),
                Map.of());
    }

    /** The same targets, on an overlay of the circuit. */
    public Signals overlay() {
        return new Signals(circuit.overlay(), players, literals, inMoves);
    }

    /** The same circuit, with a {@link Target#probe} for each literal of a state as its only targets. */
    public Signals probing(int... probes) {
        return probing(Arrays.stream(probes).mapToObj(Obligation::ofState).toList());
    }

    /** The same circuit, with a {@link Target#probe} for each obligation as its only targets. */
    public Signals probing(List<Obligation.Never> probes) {
        Map<Target, Integer> ofStates = new LinkedHashMap<>();
        Map<Target, Integer> ofMoves = new LinkedHashMap<>();
        for (int i = 0; i < probes.size(); i++) {
            (probes.get(i).inMove() ? ofMoves : ofStates)
                    .put(Target.probe(i), probes.get(i).literal());
        }
        return new Signals(circuit, players, ofStates, ofMoves);
    }

    /** What excludes a target; none if it has no gates here. */
    public Optional<Obligation> obligation(Target target) {
        return switch (target.kind()) {
            case LOOP -> Optional.of(new Obligation.Ends());
            case GOAL_FALLS -> Optional.of(new Obligation.NoChange(fallingGoals()));
            default ->
                Optional.ofNullable(literals.get(target))
                        .<Obligation>map(Obligation::ofState)
                        .or(() -> Optional.ofNullable(inMoves.get(target)).map(Obligation::ofMove));
        };
    }

    /** All that a search needs to know of a state: terminal, legal moves, goals and targets. */
    public int[] stateOutputs() {
        IntArrayList more = IntArrayList.from(circuit.goals());
        literals.values().forEach(more::add);
        return circuit.stateOutputs(more.toArray());
    }

    /** The targets that have no one meaning in this game, each with the reason. */
    public Map<Target, String> undefined(Game game) {
        Map<Target, String> reasons = new LinkedHashMap<>();
        for (GroundGame.Goal goal : circuit.game().goals()) {
            if (Scores.number(goal.value()).orElse(0) == Scores.BEST
                    && !goal.value().equals(Scores.WIN)) {
                reasons.putIfAbsent(
                        Target.win(goal.role()), "players differ on whether goal " + goal.value() + " is goal 100");
            }
        }
        if (!goalsAreNumbers(game.sheet().overflow())) {
            reasons.put(Target.GOAL_FALLS, "some goals are not numbers, so it is not defined when one falls");
        }
        return reasons;
    }

    /** Whether every goal that a player may get is a number, so that it is clear when one falls. */
    private boolean goalsAreNumbers(Optional<Struct> except) {
        return Arrays.stream(players)
                .allMatch(role -> goals(
                                        circuit,
                                        role,
                                        value -> Scores.number(value).isEmpty() && !except.equals(Optional.of(value)))
                                .length
                        == 0);
    }

    /** Each pair of goal literals of one player, of which the second is for a lower number than the first. */
    private List<int[]> fallingGoals() {
        List<int[]> pairs = new ArrayList<>();
        for (int role : players) {
            for (int from : circuit.goalsOf(role)) {
                int value =
                        Scores.number(circuit.game().goals().get(from).value()).orElse(Integer.MIN_VALUE);
                for (int to : goals(circuit, role, lower -> Scores.number(lower).orElse(Integer.MAX_VALUE) < value)) {
                    pairs.add(new int[] {circuit.goals()[from], to});
                }
            }
        }
        return pairs;
    }

    private static int undeclaredFluent(Circuit circuit, Declarations declarations) {
        GroundGame game = circuit.game();
        if (!game.constantFluents().stream().allMatch(declarations::listsFluent)) {
            return Aig.TRUE;
        }
        IntStream missing = IntStream.range(0, circuit.fluents())
                .filter(f -> !declarations.listsFluent(game.fluents().get(f).term()));
        return any(circuit.gates(), missing, circuit::holds);
    }

    private static int undeclaredMove(Circuit circuit, Declarations declarations) {
        List<GroundGame.Move> moves = circuit.game().moves();
        IntStream missing = IntStream.range(0, moves.size())
                .filter(m -> !declarations.listsMove(
                        moves.get(m).role(), moves.get(m).term()));
        return circuit.gates()
                .and(Aig.not(circuit.terminal()), any(circuit.gates(), missing, move -> circuit.legal()[move]));
    }

    private static int[] goals(Circuit circuit, int role, Predicate<Struct> wanted) {
        return Arrays.stream(circuit.goalsOf(role))
                .filter(goal -> wanted.test(circuit.game().goals().get(goal).value()))
                .map(goal -> circuit.goals()[goal])
                .toArray();
    }

    private static int any(Aig gates, IntStream items, IntUnaryOperator literal) {
        return gates.or(items.map(literal).toArray());
    }
}
