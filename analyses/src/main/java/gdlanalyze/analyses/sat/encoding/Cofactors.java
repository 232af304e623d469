package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What some formulas come to when just one of some variables is true. It starts from their values with none true, and
 * visits only the gates that the one variable then changes.
 */
public final class Cofactors {
    private final FormulaStore logic;
    private final int[] roots;
    // For each node that depends on the variables, its place among the gates. Operands come before their readers.
    private final IntIntHashMap places = new IntIntHashMap();
    private final List<Gate> gates = new ArrayList<>();
    private final BitSet pending = new BitSet();
    private long work;

    private static final class Gate {
        /** The operands that are not true when no variable is. */
        int[] open = {};

        int base;
        int value;
        /** Twice the place of each gate that reads this one, plus one if it reads the negation. */
        final IntArrayList readers = new IntArrayList(2);

        final IntArrayList roots = new IntArrayList(0);
        final IntArrayList changedOperands = new IntArrayList(0);
    }

    /** A variable may be negated. */
    public Cofactors(FormulaStore logic, int[] roots, int[] variables) {
        this.logic = logic;
        this.roots = roots;
        IntHashSet chosen = IntHashSet.from(variables);
        int[] cone = logic.cone(roots);
        Arrays.sort(cone);
        for (int node : cone) {
            int[] operands = logic.operands(node);
            work += 20 + 20L * operands.length;
            if (chosen.contains(Aig.literal(node)) || chosen.contains(Aig.not(Aig.literal(node)))) {
                Gate variable = add(node);
                variable.base = chosen.contains(Aig.literal(node)) ? Aig.FALSE : Aig.TRUE;
                variable.value = variable.base;
            } else if (Arrays.stream(operands).anyMatch(operand -> places.containsKey(Aig.node(operand)))) {
                addGate(node, operands);
            }
        }
        for (int root = 0; root < roots.length; root++) {
            if (places.containsKey(Aig.node(roots[root]))) {
                gateOf(roots[root]).roots.add(root);
            }
        }
    }

    /** The value of a formula when none of the variables is true. */
    public int base(int root) {
        return value(roots[root]);
    }

    /** The work done since the last call. */
    public long takeWork() {
        long done = work + logic.takeWork();
        work = 0;
        return done;
    }

    /** The formulas that may differ from their {@link #base} when one variable is true. {@code known} simplifies a literal. */
    public IntIntHashMap when(int variable, IntUnaryOperator known) {
        IntIntHashMap results = new IntIntHashMap();
        List<Gate> changed = new ArrayList<>();

        for (int place = places.getOrDefault(Aig.node(variable), -1);
                place >= 0;
                place = pending.nextSetBit(place + 1)) {
            Gate gate = gates.get(place);
            gate.value = gate.changedOperands.isEmpty() ? Aig.not(gate.base) : evaluate(gate, known);
            if (gate.value == gate.base) {
                continue;
            }
            changed.add(gate);
            for (int i = 0; i < gate.roots.size(); i++) {
                results.put(gate.roots.get(i), gate.value ^ (roots[gate.roots.get(i)] & 1));
            }
            for (int i = 0; i < gate.readers.size(); i++) {
                int reader = gate.readers.get(i);
                gates.get(reader >> 1).changedOperands.add(gate.value ^ (reader & 1));
                pending.set(reader >> 1);
            }
            work += 50 + 60L * gate.readers.size();
        }
        changed.forEach(gate -> gate.value = gate.base);
        pending.clear();
        return results;
    }

    private int evaluate(Gate gate, IntUnaryOperator known) {
        IntArrayList operands = gate.changedOperands;
        boolean fails = operands.contains(Aig.FALSE);
        for (int i = 0; i < gate.open.length && !fails; i++) {
            operands.add(value(gate.open[i]));
            fails = operands.get(operands.size() - 1) == Aig.FALSE;
        }
        int[] values = fails ? new int[] {Aig.FALSE} : operands.toArray();
        work += 20L * operands.size();
        operands.elementsCount = 0;
        Arrays.setAll(values, i -> known.applyAsInt(values[i]));
        return fails ? Aig.FALSE : logic.and(values);
    }

    private Gate add(int node) {
        places.put(node, gates.size());
        gates.add(new Gate());
        return gates.get(gates.size() - 1);
    }

    private void addGate(int node, int[] operands) {
        for (int operand : operands) {
            if (places.containsKey(Aig.node(operand))) {
                gateOf(operand).readers.add(2 * gates.size() + (operand & 1));
            }
        }
        Gate gate = add(node);
        gate.open = Arrays.stream(operands)
                .filter(operand -> value(operand) != Aig.TRUE)
                .toArray();
        gate.base = logic.and(Arrays.stream(gate.open).map(this::value).toArray());
        gate.value = gate.base;
    }

    private Gate gateOf(int literal) {
        return gates.get(places.get(Aig.node(literal)));
    }

    private int value(int literal) {
        int place = places.getOrDefault(Aig.node(literal), -1);
        return place < 0 ? literal : gates.get(place).value ^ (literal & 1);
    }
}
