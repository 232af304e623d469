package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The variables of a decision diagram for one question, in their order. No literal is a value of two. */
final class DiagramVariables {
    private static final int WIDE = 8;

    /**
     * Literals of which at most one is true.
     *
     * @param statedBy the conjunct that says so, unless there is just one literal
     * @param hasValue whether one of them is
     */
    record Variable(int[] values, OptionalInt statedBy, boolean hasValue) {}

    private final List<Variable> all = new ArrayList<>();
    private final IntHashSet denied = new IntHashSet();
    // For each node that the question reads, the longest way to it.
    private final IntIntHashMap depths = new IntIntHashMap();

    /** The {@code conjuncts} are all true. The first {@code own} of them are those of the question. */
    DiagramVariables(Aig gates, Exclusions exclusions, int question, int[] conjuncts, int own) {
        int[] cone = gates.cone(question).stream().toArray();
        for (int i = cone.length - 1; i >= 0; i--) {
            int below = depths.addTo(cone[i], 0) + 1;
            for (int operand : gates.operands(cone[i])) {
                depths.put(Aig.node(operand), Math.max(below, depths.get(Aig.node(operand))));
            }
        }
        IntHashSet open = IntHashSet.from(
                Arrays.stream(cone).filter(gates::isFree).map(Aig::literal).toArray());
        // Where groups overlap, the larger gets the literal.
        IntStream.range(0, conjuncts.length)
                .mapToObj(at -> new Variable(
                        Arrays.stream(exclusions.of(conjuncts[at]))
                                .filter(open::contains)
                                .toArray(),
                        OptionalInt.of(at),
                        false))
                .sorted(Comparator.comparingInt(group -> -group.values().length))
                .forEachOrdered(group -> {
                    int[] values = Arrays.stream(group.values())
                            .filter(open::contains)
                            .distinct()
                            .toArray();
                    if (values.length > 1) {
                        all.add(new Variable(values, group.statedBy(), false));
                        Arrays.stream(values).forEach(open::remove);
                    }
                });
        Arrays.stream(cone)
                .map(Aig::literal)
                .filter(open::contains)
                .forEach(one -> all.add(new Variable(new int[] {one}, OptionalInt.empty(), false)));
        // Moves and counters decide much. Of the rest, those read last come first: then a step of a running total adds
        // one node.
        all.sort(Comparator.<Variable>comparingInt(
                        one -> exclusions.isMove(Aig.node(one.values()[0])) ? 0 : one.values().length >= WIDE ? 1 : 2)
                .thenComparingInt(one -> Arrays.stream(one.values())
                        .map(value -> depths.get(Aig.node(value)))
                        .max()
                        .orElse(0)));
        IntIntHashMap levels = new IntIntHashMap();
        IntStream.range(0, all.size())
                .forEach(level -> Arrays.stream(all.get(level).values()).forEach(value -> levels.put(value, level)));
        Arrays.stream(conjuncts, 0, own).forEach(literal -> narrow(literal, gates, levels));
    }

    /** Takes away the values that a true literal denies, so that no work goes into states that cannot be meant. */
    private void narrow(int literal, Aig gates, IntIntHashMap levels) {
        int[] operands = gates.operands(Aig.node(literal));
        if (operands.length == 0 && Aig.isNegated(literal)) {
            denied.add(Aig.not(literal));
            return;
        }
        int[] options = operands.length == 0 ? new int[] {literal} : Aig.negated(operands);
        int level = levels.getOrDefault(options[0], -1);
        if (level >= 0
                && (operands.length == 0 || Aig.isNegated(literal))
                && Arrays.stream(options).allMatch(one -> levels.getOrDefault(one, -1) == level)) {
            IntHashSet allowed = IntHashSet.from(options);
            Variable variable = all.get(level);
            Arrays.stream(variable.values())
                    .filter(one -> !allowed.contains(one))
                    .forEach(denied::add);
            all.set(level, new Variable(variable.values(), variable.statedBy(), true));
        }
    }

    /** Whether the question says that a value is false. */
    boolean isDenied(int value) {
        return denied.contains(value);
    }

    List<Variable> all() {
        return all;
    }

    /** How many the question reads. */
    int nodes() {
        return depths.size();
    }
}
