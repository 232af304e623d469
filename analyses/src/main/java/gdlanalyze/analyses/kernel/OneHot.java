package gdlanalyze.analyses.kernel;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** What some formulas come to when none of a group of literals is true, and when just one is. Only changed gates are visited. */
final class OneHot {
    private final Formulas formulas;
    private final IntHashSet roots;
    // For the nodes that depend on the group: their formula when none is true, and the literals of their readers.
    private final IntIntHashMap base = new IntIntHashMap();
    private final IntObjectHashMap<IntArrayList> readers = new IntObjectHashMap<>();
    // The operands of each that are not true when none of the group is.
    private final IntObjectHashMap<int[]> open = new IntObjectHashMap<>();

    /** The group's literals must be of distinct nodes. */
    OneHot(Formulas formulas, int[] roots, int[] group) {
        this.formulas = formulas;
        this.roots = IntHashSet.from(Formulas.map(roots, Aig::node));
        Arrays.stream(group).forEach(literal -> depend(Aig.node(literal), literal & 1));
        IntIntHashMap unchanged = new IntIntHashMap();
        IntUnaryOperator withNone = literal -> value(literal, unchanged);
        for (int node : Formulas.filter(formulas.gates.cone(roots).stream().toArray(), one -> !base.containsKey(one))) {
            int[] operands = formulas.gates.operands(node);
            int[] depending = Formulas.filter(operands, one -> base.containsKey(Aig.node(one)));
            for (int operand : depending) {
                readers.get(Aig.node(operand)).add(Aig.literal(node) ^ (operand & 1));
            }
            if (depending.length > 0) {
                open.put(node, Formulas.filter(operands, one -> withNone.applyAsInt(one) != Aig.TRUE));
                depend(node, formulas.and(Formulas.map(open.get(node), withNone)));
            }
        }
    }

    /** The formula for a root, given a result of {@link #when}, or an empty map for the case that none is true. */
    int value(int literal, IntIntHashMap changes) {
        int node = Aig.node(literal);
        return changes.getOrDefault(node, base.getOrDefault(node, Aig.literal(node))) ^ (literal & 1);
    }

    /** The roots' nodes that change when this one of the group is true. {@code simplify} gives a literal that is then equal. */
    IntIntHashMap when(int literal, IntUnaryOperator simplify) {
        IntIntHashMap changes = new IntIntHashMap();
        // For each gate to visit, the values of its operands that have changed. Operands come before their readers.
        TreeMap<Integer, IntArrayList> pending = new TreeMap<>();
        change(Aig.node(literal), Aig.TRUE ^ (literal & 1), changes, pending);
        while (!pending.isEmpty()) {
            int node = pending.firstKey();
            IntArrayList operands = requireNonNull(pending.remove(node));
            if (!operands.contains(Aig.FALSE)) {
                operands.add(Formulas.map(open.get(node), one -> value(one, changes)));
            }
            change(node, formulas.and(Formulas.map(operands.toArray(), simplify)), changes, pending);
        }
        int[] changed = Formulas.filter(changes.keys().toArray(), roots::contains);
        return IntIntHashMap.from(changed, Formulas.map(changed, changes::get));
    }

    private void depend(int node, int value) {
        base.put(node, value);
        readers.put(node, new IntArrayList(2));
    }

    private void change(int node, int value, IntIntHashMap changes, Map<Integer, IntArrayList> pending) {
        if (value != base.get(node)) {
            changes.put(node, value);
            for (int reader : readers.get(node).toArray()) {
                pending.computeIfAbsent(Aig.node(reader), unused -> new IntArrayList())
                        .add(value ^ (reader & 1));
            }
        }
    }
}
