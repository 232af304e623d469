package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Refutes a formula by building its decision diagram. Fluents that exclude each other become the values of one variable, so the
 * counters, sums and positions that cost a SAT solver a conflict for each pair of values cost next to nothing.
 *
 * <p>It may fail on a formula that is unsatisfiable, since it only ever weakens: a gate whose diagram is large is cut, which
 * makes it a free variable, and a premise is read only for what it says of the question's variables.
 */
public final class DiagramSolver {
    private static final int FIRST_WORK_PER_OPERAND = 40_000;
    private static final int GATE_COST = 60;

    private final Aig gates;
    private final Diagrams diagrams = new Diagrams();
    private final DiagramVariables variables;
    private final IntArrayList conjuncts = new IntArrayList();
    private final IntArrayList places = new IntArrayList();
    // The gates of the question that were taken apart. Where they are read again, they are true.
    private final IntArrayList asserted = new IntArrayList();
    // For each literal, a diagram that is true wherever the literal is.
    private final IntIntHashMap bounds = new IntIntHashMap();
    // The conjunction of the conjuncts before each.
    private final IntArrayList before = new IntArrayList();
    private long workPerOperand = FIRST_WORK_PER_OPERAND;
    private int cuts;

    /** The first assumption is the question, and the others are premises. */
    public DiagramSolver(Aig gates, Exclusions exclusions, int[] assumptions) {
        this.gates = gates;
        IntHashSet seen = new IntHashSet();
        for (int place = 0; place < assumptions.length; place++) {
            addConjuncts(assumptions[place], place, exclusions, seen);
        }
        // The deepest parts of the question are its point, and the others its context.
        IntIntHashMap heights = new IntIntHashMap();
        gates.cone(assumptions[0]).stream()
                .forEach(node -> heights.put(
                        node,
                        1
                                + Arrays.stream(gates.operands(node))
                                        .map(one -> heights.get(Aig.node(one)))
                                        .max()
                                        .orElse(0)));
        int[] own = Arrays.stream(conjuncts.buffer, 0, places.lastIndexOf(0) + 1)
                .boxed()
                .sorted(Comparator.comparingInt(one -> -heights.get(Aig.node(one))))
                .mapToInt(one -> one)
                .toArray();
        System.arraycopy(own, 0, conjuncts.buffer, 0, own.length);
        this.variables = new DiagramVariables(gates, exclusions, assumptions[0], conjuncts.toArray(), own.length);
    }

    /** The places of assumptions that cannot all be true, if it finds any. It goes on from where a budget stopped it. */
    public Optional<BitSet> refute(Budget budget) {
        while (true) {
            if (before.isEmpty()) {
                start(budget);
            }
            for (int at = before.size() - 1; at < conjuncts.size() && before.get(at) != Aig.FALSE; at++) {
                int[] both = {before.get(at), bound(conjuncts.get(at), budget)};
                before.add(conjunction(both, budget).orElse(before.get(at)));
            }
            if (before.get(before.size() - 1) == Aig.FALSE) {
                return Optional.of(core(budget));
            }
            if (cuts == 0) {
                return Optional.empty();
            }
            before.clear();
            workPerOperand *= 8;
        }
    }

    private void addConjuncts(int literal, int place, Exclusions exclusions, IntHashSet seen) {
        if (!seen.add(literal)) {
            return;
        }
        int[] operands = gates.operands(Aig.node(literal));
        if (Aig.isNegated(literal) || operands.length == 0 || exclusions.of(literal).length > 1) {
            conjuncts.add(literal);
            places.add(place);
        } else {
            if (place == 0) {
                asserted.add(literal);
            }
            Arrays.stream(operands).forEach(operand -> addConjuncts(operand, place, exclusions, seen));
        }
    }

    private void start(Budget budget) {
        budget.spend((long) GATE_COST * (variables.nodes() + conjuncts.size()));
        bounds.clear();
        bounds.put(Aig.FALSE, Aig.FALSE);
        for (int level = 0; level < variables.all().size(); level++) {
            DiagramVariables.Variable variable = variables.all().get(level);
            Arrays.stream(variable.values()).forEach(value -> define(value, Aig.FALSE));
            int[] values = Arrays.stream(variable.values())
                    .filter(value -> !variables.isDenied(value))
                    .toArray();
            for (int value = 0; value < values.length; value++) {
                define(values[value], diagrams.is(level, value, variable.hasValue() && value == values.length - 1));
            }
        }
        Arrays.stream(asserted.toArray()).forEach(gate -> define(gate, Aig.TRUE));
        cuts = 0;
        before.add(Aig.TRUE);
    }

    /** Goes back through the premises, and keeps those without which the rest could be true. */
    private BitSet core(Budget budget) {
        BitSet core = new BitSet();
        core.set(0);
        variables.all().forEach(variable -> variable.statedBy().ifPresent(at -> core.set(places.get(at))));
        int kept = Aig.TRUE;
        for (int at = before.size() - 2; at >= 0 && places.get(at) > 0; at--) {
            if (before.get(at) != before.get(at + 1)
                    && conjunction(new int[] {before.get(at), kept}, budget).orElse(Aig.TRUE) != Aig.FALSE) {
                core.set(places.get(at));
                kept = conjunction(new int[] {kept, bound(conjuncts.get(at), budget)}, budget)
                        .orElse(kept);
            }
        }
        return core;
    }

    private int define(int literal, int diagram) {
        bounds.put(literal, diagram);
        bounds.put(Aig.not(literal), Aig.not(diagram));
        return diagram;
    }

    private int bound(int literal, Budget budget) {
        int known = bounds.getOrDefault(literal, -1);
        if (known >= 0) {
            return known;
        }
        int[] parts = gates.operands(Aig.node(literal));
        if (parts.length == 0) {
            return Aig.TRUE;
        }
        // A negated gate is the disjunction of its negated operands.
        int sign = literal & 1;
        for (int i = 0; i < parts.length; i++) {
            parts[i] = bound(parts[i] ^ sign, budget) ^ sign;
        }
        OptionalInt conjunction = conjunction(parts, budget);
        if (conjunction.isEmpty()) {
            return define(literal, diagrams.is(-cuts, 0, false));
        }
        bounds.put(literal, conjunction.getAsInt() ^ sign);
        return bounds.get(literal);
    }

    /** Empty, and counted as a cut, if it costs too much. */
    private OptionalInt conjunction(int[] parts, Budget budget) {
        budget.spend(GATE_COST + 10L * parts.length);
        OptionalInt result = diagrams.and(parts, workPerOperand * parts.length, budget);
        cuts += result.isEmpty() ? 1 : 0;
        return result;
    }
}
