package gdlanalyze.analyses.infer.decompose;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Miter;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Proves that parts are independent, by comparing two copies of the circuit. Take a reachable state and any other in which play goes on, and which agree on a part and on the shared fluents. Then the same classes of moves must be legal in both, and joint moves of
 * the same classes must do the same to the part. No move may make a difference to the shared fluents.
 */
final class Independence {
    private static final int MAX_ORBIT = 100_000;

    private final Split split;
    private final Circuit circuit;
    private final BitSet clocks;
    private final int inOrbit;
    // For each move, the conditions of its legality that read shared fluents alone.
    private final int[][] guards;
    private final Budget budget;

    /**
     * What must never happen during a move, for one part.
     *
     * @param legal other classes of moves are legal in the second copy
     * @param loose moves of the same classes have another effect there; it lets the copies make nearly any moves, which is far
     *     easier for the solver and often enough
     * @param exact the same, by legal moves
     */
    private record Differences(int legal, int loose, IntSupplier exact) {}

    private Independence(Circuit overlay, Split split, BitSet clocks, Budget budget) {
        this.split = split;
        this.circuit = overlay;
        this.clocks = clocks;
        this.inOrbit = orbit().map(states -> overlay.gates()
                        .or(states.stream().mapToInt(this::clocksAre).toArray()))
                .orElse(Aig.TRUE);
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
     * False if no proof was found. {@code clocks} are the fluents that read no move.
     *
     * @throws LimitReached if the budget ends first
     */
    static boolean holds(Inquiry inquiry, Split split, BitSet clocks, Budget budget) {
        Independence copies = new Independence(inquiry.circuit(), split, clocks, budget);
        List<Differences> parts = new ArrayList<>();
        if (!clocks.equals(split.shared())) {
            int[] noClasses = new int[split.circuit().moves()];
            Arrays.fill(noClasses, Split.IDLE);
            parts.add(copies.compare(split.shared(), noClasses));
        }
        for (int part = 0; part < split.parts().size(); part++) {
            parts.add(copies.compare(split.parts().get(part), split.classes()[part]));
        }
        Set<Integer> open =
                unproved(inquiry, parts.stream().flatMap(one -> Stream.of(one.legal(), one.loose())), budget);
        return parts.stream().noneMatch(one -> open.contains(one.legal()))
                && unproved(
                                inquiry,
                                parts.stream()
                                        .filter(one -> open.contains(one.loose()))
                                        .map(one -> one.exact().getAsInt()),
                                budget)
                        .isEmpty();
    }

    private static Set<Integer> unproved(Inquiry inquiry, Stream<Integer> literals, Budget budget) {
        List<Integer> asked =
                literals.filter(literal -> literal != Aig.FALSE).distinct().toList();
        Set<Integer> open = new HashSet<>(asked);
        inquiry.prove(asked.stream().map(Obligation::ofMove).toList(), budget)
                .keySet()
                .forEach(at -> open.remove(asked.get(at)));
        return open;
    }

    private Differences compare(BitSet part, int[] classes) {
        Aig gates = circuit.gates();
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
        // The two copies must be free to make different moves here.
        Miter anyMoves = copy(same, circuit.stateOutputs());
        int legal = gates.and(inOrbit, differ(anyMoves, groups.stream(), move -> circuit.legal()[move]));
        groups.stream().filter(moves -> moves.length == 1).forEach(moves -> same.set(circuit.fluents() + moves[0]));
        Miter alike = copy(
                same,
                circuit.stateOutputs(
                        part.stream().map(fluent -> circuit.next()[fluent]).toArray()));
        int effect = gates.and(
                inOrbit,
                Aig.not(differ(alike, groups.stream(), circuit::does)),
                differ(alike, part.stream().mapToObj(fluent -> new int[] {fluent}), fluent -> circuit.next()[fluent]));
        return new Differences(
                gates.and(legal, plays(anyMoves)),
                gates.and(
                        effect,
                        moves(literal -> literal, move -> guards[move]),
                        moves(alike::copy, move -> guards[move])),
                () -> gates.and(effect, plays(alike)));
    }

    /** A copy in which all inputs but some are free. */
    private Miter copy(BitSet same, int[] outputs) {
        Aig gates = circuit.gates();
        return new Miter(
                circuit,
                split.circuit(),
                outputs,
                input -> same.get(input) ? gates.input(input) : gates.free(),
                budget);
    }

    /** True if the copies differ on whether some group has a member whose literal is true. */
    private int differ(Miter miter, Stream<int[]> groups, IntUnaryOperator literal) {
        return circuit.gates()
                .or(groups.map(group -> Arrays.stream(group).map(literal).toArray())
                        .mapToInt(anyOf -> miter.differ(anyOf, anyOf))
                        .toArray());
    }

    /** Play goes on in the second copy, by a legal joint move. */
    private int plays(Miter miter) {
        return circuit.gates().and(Aig.not(miter.copy(circuit.terminal())), moves(miter::copy, move ->
                new int[] {circuit.legal()[move]}));
    }

    /** In one copy, each role makes one move, and that move's conditions hold. */
    private int moves(IntUnaryOperator copy, IntFunction<int[]> conditions) {
        Aig gates = circuit.gates();
        IntArrayList all = new IntArrayList();
        for (int role = 0; role < circuit.roles(); role++) {
            int first = circuit.firstMove()[role];
            int[] made = IntStream.range(first, circuit.firstMove()[role + 1])
                    .map(circuit::does)
                    .map(copy)
                    .toArray();
            all.add(gates.or(made), Aig.not(gates.atLeastTwo(made)));
            for (int i = 0; i < made.length; i++) {
                all.add(gates.or(
                        Aig.not(made[i]),
                        gates.and(Arrays.stream(conditions.apply(first + i))
                                .map(copy)
                                .toArray())));
            }
        }
        budget.spend(500L * circuit.moves());
        return gates.and(all.toArray());
    }

    private int clocksAre(BitSet state) {
        return circuit.gates()
                .and(clocks.stream()
                        .map(fluent -> circuit.holds(fluent) ^ (state.get(fluent) ? 0 : 1))
                        .toArray());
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
