package gdlanalyze.analyses.play;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;

/** Solves a game of which every state is known. */
final class GraphSolver {
    private static final int MAX_LINE = 2000;

    private final GameGraph graph;
    private final Circuit circuit;
    private final int chance;
    private final Components components;
    private final List<Guarantees> least = new ArrayList<>();
    private final List<Guarantees> most = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Budget budget;

    GraphSolver(GameGraph graph, Signals signals, Budget budget) {
        this.graph = graph;
        this.circuit = signals.circuit();
        this.chance = IntStream.range(0, graph.roles())
                .filter(role -> Arrays.binarySearch(signals.players(), role) < 0)
                .findFirst()
                .orElse(-1);
        this.components = graph.components();
        this.budget = budget;
        for (int role = 0; role < graph.roles(); role++) {
            int player = role;
            boolean unclear =
                    role != chance && terminals().anyMatch(state -> Guarantees.score(graph, state, player, -1) < 0);
            least.add(new Guarantees(graph, components, role, 0, budget));
            most.add(unclear ? new Guarantees(graph, components, role, Scores.BEST, budget) : least.get(role));
        }
    }

    Solution solve() {
        List<Solution.Bounds> bounds = IntStream.range(0, graph.roles())
                .mapToObj(role -> new Solution.Bounds(
                        least.get(role).of(0), most.get(role).of(0)))
                .toList();
        boolean exact = bounds.stream().allMatch(Solution.Bounds::isExact);
        if (!least.equals(most)) {
            notes.add("some plays end without one clear goal; the scores count that as 0");
        }
        if (graph.joints(0) == 0) {
            notes.add(
                    graph.isTerminal(0)
                            ? "the game is already over"
                            : "play is stuck here, since a role has no legal move");
        } else if (IntStream.range(0, graph.states())
                .anyMatch(state -> graph.joints(state) == 0 && !graph.isTerminal(state))) {
            notes.add("some plays get stuck, since a role has no legal move; the scores count that as 0");
        }
        boolean inTurn = isInTurn();
        boolean cyclic = isCyclic();
        List<Double> forced =
                bounds.stream().map(known -> (double) known.least()).toList();
        if (graph.roles() == 1 && chance < 0) {
            Play plan = terminals()
                    .filter(state -> least.get(0).of(state) == least.get(0).of(0))
                    .mapToObj(graph::playTo)
                    .findFirst()
                    .orElse(Play.of(List.of()));
            return new Solution(
                    exact,
                    Solution.Method.PLAN,
                    bounds,
                    forced,
                    Optional.empty(),
                    moves((role, option) -> plan.length() > 0
                                    && term(role, option)
                                            .equals(plan.moves().get(0).get(0))
                            ? 1
                            : 0),
                    plan,
                    notes);
        }
        boolean minimax = chance < 0 && inTurn && isOpposed();
        Attempt<BigFraction[][]> values = minimax || cyclic
                ? new Attempt.Stopped<>(Stop.unsupported("play can go round for ever"))
                : Attempt.of(this::values);
        if (values instanceof Attempt.Done<BigFraction[][]> done) {
            Optional<MatrixGame.Equilibrium> root =
                    graph.joints(0) == 0 ? Optional.empty() : Optional.of(round(0, done.value(), Budget.unlimited()));
            root.filter(first -> first.pure() == 0)
                    .ifPresent(first ->
                            notes.add("the first move has no pure equilibrium; each role takes its safest move"));
            root.filter(first -> first.pure() > 1)
                    .ifPresent(first -> notes.add("the first move has " + first.pure()
                            + " pure equilibria; this is the one with the highest total"));
            return new Solution(
                    exact,
                    inTurn ? Solution.Method.MAX_N : Solution.Method.EQUILIBRIUM,
                    bounds,
                    Arrays.stream(done.value()[0]).map(BigFraction::doubleValue).toList(),
                    Optional.empty(),
                    moves((role, option) ->
                            root.orElseThrow().strategies()[role][option].doubleValue()),
                    line(state -> {
                        BigFraction[][] strategies =
                                round(state, done.value(), Budget.unlimited()).strategies();
                        return role -> IntStream.range(0, strategies[role].length)
                                .boxed()
                                .max(Comparator.comparing((Integer option) -> strategies[role][option]))
                                .orElseThrow();
                    }),
                    notes);
        }
        if (!minimax) {
            notes.add("each role plays for its guarantee; no equilibrium was computed, because "
                    + values.failure().orElseThrow());
        }
        IntFunction<IntUnaryOperator> safest = state -> role -> least.get(role).bestOption(state);
        Optional<Solution.Outcome> outcome = minimax && WinMove.fits(graph)
                ? Attempt.of(() -> WinMove.solve(graph, budget)).result()
                : Optional.empty();
        return new Solution(
                exact,
                outcome.isPresent() ? Solution.Method.WIN_MOVE : Solution.Method.MINIMAX,
                bounds,
                minimax ? scoresOf(safest) : List.of(),
                outcome,
                moves((role, option) -> least.get(role).bestOption(0) == option ? 1 : 0),
                line(safest),
                notes);
    }

    /** Best play from every state, and not only from the root. */
    Tablebase tablebase() {
        boolean cyclic = isCyclic();
        if (cyclic || (chance < 0 && isInTurn() && (graph.roles() == 1 || isOpposed()))) {
            return new Tablebase(graph, (state, role) -> {
                Guarantees own = least.get(role);
                // Where play can go round, only the best option is sure to make progress.
                IntStream safe = cyclic || own.of(state) == Scores.BEST
                        ? IntStream.of(own.bestOption(state))
                        : IntStream.range(0, graph.options(state, role))
                                .filter(option -> own.after(state, option) == own.of(state));
                return new Tablebase.Safe(safe.toArray());
            });
        }
        BigFraction[][] values = values();
        return new Tablebase(
                graph,
                (state, role) -> new Tablebase.Mixed(
                        Arrays.stream(round(state, values, Budget.unlimited()).strategies()[role])
                                .mapToDouble(BigFraction::doubleValue)
                                .toArray()));
    }

    private boolean isInTurn() {
        return IntStream.range(0, graph.states()).allMatch(state -> graph.joints(state) == 0 || choosers(state) <= 1);
    }

    private boolean isOpposed() {
        return graph.roles() == 2
                && IntStream.range(0, graph.states())
                                .filter(state -> graph.joints(state) == 0)
                                .map(state -> graph.isTerminal(state)
                                        ? Guarantees.score(graph, state, 0, 0) + Guarantees.score(graph, state, 1, 0)
                                        : 0)
                                .distinct()
                                .count()
                        <= 1;
    }

    private boolean isCyclic() {
        return components.count() < graph.states()
                || IntStream.range(0, graph.states())
                        .anyMatch(state -> IntStream.range(0, graph.joints(state))
                                .anyMatch(joint -> graph.successor(state, joint) == state));
    }

    /** A play that does not end in this state scores 0. */
    private List<Integer> scoresAt(int state) {
        return IntStream.range(0, graph.roles())
                .mapToObj(role -> graph.isTerminal(state) ? Guarantees.score(graph, state, role, 0) : 0)
                .toList();
    }

    /** Where play can go round, the guarantees need not add up to an ending, so the scores are those that the choices reach. */
    private List<Double> scoresOf(IntFunction<IntUnaryOperator> choice) {
        BitSet visited = new BitSet();
        int state = 0;
        while (graph.joints(state) > 0 && !visited.get(state)) {
            visited.set(state);
            state = graph.successor(state, joint(state, choice.apply(state)));
        }
        return scoresAt(state).stream().map(Integer::doubleValue).toList();
    }

    private IntStream terminals() {
        return IntStream.range(0, graph.states()).filter(graph::isTerminal);
    }

    private int choosers(int state) {
        int count = 0;
        for (int role = 0; role < graph.roles(); role++) {
            count += role != chance && graph.options(state, role) > 1 ? 1 : 0;
        }
        return count;
    }

    /** Backward induction, in a graph without cycles. */
    private BigFraction[][] values() {
        BigFraction[][] values = new BigFraction[graph.states()][];
        Map<List<Integer>, BigFraction[]> known = new HashMap<>();
        int unsettled = 0;
        for (int state : components.order()) {
            budget.spend(400 + 150L * graph.joints(state));
            if (graph.joints(state) == 0) {
                values[state] = known.computeIfAbsent(
                        scoresAt(state),
                        scores -> scores.stream().map(BigFraction::new).toArray(BigFraction[]::new));
            } else {
                MatrixGame.Equilibrium best = round(state, values, budget);
                unsettled += best.pure() == 0 && state > 0 ? 1 : 0;
                values[state] = best.payoffs();
                long words = values[state][0].getDenominator().bitLength() / Integer.SIZE;
                budget.spend(100 * words * words * graph.joints(state));
            }
        }
        if (unsettled > 0) {
            notes.add(unsettled + " later states have no pure equilibrium; there each role takes its safest move");
        }
        return values;
    }

    private MatrixGame.Equilibrium round(int state, BigFraction[][] values, Budget share) {
        return new MatrixGame(
                        IntStream.range(0, graph.roles())
                                .map(role -> graph.options(state, role))
                                .toArray(),
                        IntStream.range(0, graph.joints(state))
                                .mapToObj(joint -> values[graph.successor(state, joint)])
                                .toArray(BigFraction[][]::new),
                        chance)
                .solve(share);
    }

    /** Says how often a role takes an option at the root. */
    @FunctionalInterface
    private interface Odds {
        double of(int role, int option);
    }

    private List<Solution.MoveValue> moves(Odds odds) {
        List<Solution.MoveValue> moves = new ArrayList<>();
        for (int role = 0; role < graph.roles() && graph.joints(0) > 0; role++) {
            for (int option = 0; option < graph.options(0, role) && role != chance; option++) {
                moves.add(new Solution.MoveValue(
                        role,
                        term(role, option),
                        new Solution.Bounds(
                                least.get(role).after(0, option), most.get(role).after(0, option)),
                        odds.of(role, option)));
            }
        }
        return moves;
    }

    private Struct term(int role, int option) {
        return circuit.game()
                .moves()
                .get(graph.moves(0, joint(0, one -> one == role ? option : 0))[role])
                .term();
    }

    private int joint(int state, IntUnaryOperator optionOf) {
        int joint = 0;
        for (int role = graph.roles() - 1; role >= 0; role--) {
            joint = joint * graph.options(state, role) + optionOf.applyAsInt(role);
        }
        return joint;
    }

    /** Follows a choice for each state and role, until play stops or comes round. */
    private Play line(IntFunction<IntUnaryOperator> choice) {
        IntArrayList moves = new IntArrayList();
        Map<Integer, Integer> visited = new HashMap<>();
        int state = 0;
        while (graph.joints(state) > 0
                && visited.size() < MAX_LINE
                && visited.putIfAbsent(state, visited.size()) == null) {
            int joint = joint(state, choice.apply(state));
            moves.add(graph.moves(state, joint));
            state = graph.successor(state, joint);
        }
        return circuit.play(
                moves.toArray(), visited.containsKey(state) ? OptionalInt.of(visited.get(state)) : OptionalInt.empty());
    }
}
