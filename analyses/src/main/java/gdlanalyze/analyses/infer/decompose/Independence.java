package gdlanalyze.analyses.infer.decompose;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves that parts are independent, by comparing two copies of the circuit. Take any two states in which play goes on, and
 * which agree on a part and on the shared fluents. Then the same classes of moves must be legal in both, and joint moves of
 * the same classes must do the same to the part. No move may make a difference to the shared fluents.
 */
final class Independence {
    private static final int MAX_ORBIT = 100_000;

    private final Split split;
    private final Circuit circuit;
    private final BitSet clocks;
    private final Optional<Set<BitSet>> orbit;
    // For each move, the conditions of its legality that read shared fluents alone.
    private final int[][] guards;
    private final Budget budget;

    private Independence(Split split, BitSet clocks, Budget budget) {
        this.split = split;
        this.circuit = split.circuit();
        this.clocks = clocks;
        this.orbit = orbit();
        this.budget = budget;
        Aig gates = circuit.gates();
        BitSet common = new BitSet();
        split.shared().stream().forEach(fluent -> common.set(1 + fluent));
        gates.cone(circuit.legal()).stream()
                .filter(node -> gates.arity(node) > 0)
                .forEach(node -> common.set(
                        node, Arrays.stream(gates.operands(node)).allMatch(operand -> common.get(Aig.node(operand)))));
        this.guards = Arrays.stream(circuit.legal())
                .mapToObj(legal -> IntStream.concat(
                                IntStream.of(legal),
                                Aig.isNegated(legal)
                                        ? IntStream.empty()
                                        : Arrays.stream(gates.operands(Aig.node(legal))))
                        .filter(literal -> common.get(Aig.node(literal)))
                        .toArray())
                .toArray(int[][]::new);
    }

    /**
     * False if there is a counterexample, which need not be reachable. {@code clocks} are the fluents that read no move.
     *
     * @throws LimitReached if the budget ends first
     */
    static boolean holds(Split split, BitSet clocks, Budget budget) {
        Independence proof = new Independence(split, clocks, budget);
        int[] noClasses = new int[split.circuit().moves()];
        Arrays.fill(noClasses, Split.IDLE);
        return (clocks.equals(split.shared()) || proof.agree(split.shared(), noClasses))
                && IntStream.range(0, split.parts().size())
                        .allMatch(part -> proof.agree(split.parts().get(part), split.classes()[part]));
    }

    /** It first lets the copies make nearly any moves, which is far easier for the solver and often enough. */
    private boolean agree(BitSet part, int[] classes) {
        FormulaStore logic = new FormulaStore();
        Sat sat = new Sat(logic);
        List<int[]> groups = IntStream.range(0, classes.length)
                .filter(move -> classes[move] != Split.IDLE)
                .boxed()
                .collect(Collectors.groupingBy(move -> classes[move], TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(moves -> moves.stream().mapToInt(Integer::intValue).toArray())
                .toList();
        BitSet same = (BitSet) part.clone();
        same.or(split.shared());
        groups.stream().filter(moves -> moves.length == 1).forEach(moves -> same.set(circuit.fluents() + moves[0]));
        TimeFrame one = TimeFrame.any(logic, circuit);
        TimeFrame other = one.sharing(same::get);
        ToIntFunction<int[]> differ = anyOf -> {
            int[] first = one.literals(anyOf);
            int[] second = other.literals(anyOf);
            return Arrays.equals(first, second) ? Aig.FALSE : Aig.not(logic.same(logic.or(first), logic.or(second)));
        };
        int legal = logic.or(groups.stream()
                .map(moves ->
                        Arrays.stream(moves).map(move -> circuit.legal()[move]).toArray())
                .mapToInt(differ)
                .toArray());
        int made = logic.or(groups.stream()
                .map(moves -> Arrays.stream(moves).map(circuit::does).toArray())
                .mapToInt(differ)
                .toArray());
        int next = logic.or(part.stream()
                .mapToObj(fluent -> new int[] {circuit.next()[fluent]})
                .mapToInt(differ)
                .toArray());
        orbit.ifPresent(states -> sat.add(
                states.stream().mapToInt(state -> one.matches(clocks, state)).toArray()));
        Stream.of(one, other)
                .forEach(frame -> IntStream.range(0, circuit.roles()).forEach(role -> moveLoosely(sat, frame, role)));

        return (legal == Aig.FALSE || sameLegal(part, groups))
                && (!sat.isSatisfiable(budget, Aig.not(made), next)
                        || !sat.isSatisfiable(budget, Aig.not(made), next, one.stepping(), other.stepping()));
    }

    /** The two copies must be free to make different moves here. */
    private boolean sameLegal(BitSet part, List<int[]> groups) {
        FormulaStore logic = new FormulaStore();
        Sat sat = new Sat(logic);
        TimeFrame one = TimeFrame.any(logic, circuit);
        TimeFrame other = one.sharing(input ->
                input < circuit.fluents() && (part.get(input) || split.shared().get(input)));
        orbit.ifPresent(states -> sat.add(
                states.stream().mapToInt(state -> one.matches(clocks, state)).toArray()));
        return !sat.isSatisfiable(budget, 
                one.stepping(),
                other.stepping(),
                logic.or(groups.stream()
                        .map(moves -> Arrays.stream(moves)
                                .map(move -> circuit.legal()[move])
                                .toArray())
                        .mapToInt(anyOf ->
                                Aig.not(logic.same(logic.or(one.literals(anyOf)), logic.or(other.literals(anyOf)))))
                        .toArray()));
    }

    private void moveLoosely(Sat sat, TimeFrame frame, int role) {
        int[] made = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                .map(move -> frame.literal(circuit.does(move)))
                .toArray();
        sat.add(made);
        sat.add(frame.logic().atMostOne(made));
        for (int i = 0; i < made.length; i++) {
            for (int guard : guards[circuit.firstMove()[role] + i]) {
                sat.add(Aig.not(made[i]), frame.literal(guard));
            }
        }
    }

    /** Every value that the clocks take, unless those are many. They read only each other. */
    private Optional<Set<BitSet>> orbit() {
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        Schedule tick = Schedule.of(
                circuit.gates(), clocks.stream().map(f -> circuit.next()[f]).toArray());
        Set<BitSet> states = new LinkedHashSet<>();
        BitSet state = BitSet.valueOf(circuit.initialState());
        state.and(clocks);
        while (states.add(state)) {
            if ((long) states.size() * clocks.cardinality() > MAX_ORBIT) {
                return Optional.empty();
            }
            BitSet now = state;
            BitSet next = new BitSet();
            clocks.stream().forEach(f -> lanes.setFluent(f, 0, now.get(f) ? 1 : 0));
            lanes.run(tick);
            clocks.stream().filter(f -> lanes.isTrue(circuit.next()[f], 0)).forEach(next::set);
            state = next;
        }
        return Optional.of(states);
    }
}
