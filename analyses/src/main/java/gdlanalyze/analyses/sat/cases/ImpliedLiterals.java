package gdlanalyze.analyses.sat.cases;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import java.util.Arrays;

/** Finds literals that must be true for a formula to be, by its structure alone. */
final class ImpliedLiterals {
    private static final int MOST = 48;

    private final FormulaStore logic;
    private final IntObjectHashMap<int[]> known = new IntObjectHashMap<>();

    ImpliedLiterals(FormulaStore logic) {
        this.logic = logic;
    }

    /** All the parts of a conjunction, however many and however deep. */
    static IntHashSet conjuncts(int literal, FormulaStore logic) {
        IntHashSet found = new IntHashSet();
        for (IntArrayList pending = IntArrayList.from(literal); !pending.isEmpty(); ) {
            int next = pending.removeLast();
            if (next > Aig.TRUE && found.add(next) && !Aig.isNegated(next)) {
                pending.add(logic.operands(Aig.node(next)));
            }
        }
        return found;
    }

    /** Some of them, sorted: what any part of a conjunction needs, and what all parts of a disjunction need. */
    int[] of(int literal) {
        int[] found = known.get(literal);
        if (found == null) {
            int[] operands = logic.operands(Aig.node(literal));
            IntArrayList all = Aig.isNegated(literal) ? common(Aig.negated(operands)) : every(operands);
            all.add(literal);
            found = literal <= Aig.TRUE ? new int[0] : fewest(all.sort().toArray());
            known.put(literal, found);
        }
        return found;
    }

    private IntArrayList every(int[] operands) {
        IntArrayList all = new IntArrayList();
        for (int operand : operands) {
            all.add(of(operand));
        }
        return all;
    }

    private IntArrayList common(int[] operands) {
        IntArrayList common = operands.length == 0 ? new IntArrayList() : IntArrayList.from(of(operands[0]));
        for (int i = 1; i < operands.length && !common.isEmpty(); i++) {
            int[] other = of(operands[i]);
            common.removeAll((int literal) -> Arrays.binarySearch(other, literal) < 0);
        }
        return common;
    }

    /** Drops repeats, and if there are still too many, keeps variables alone. */
    private int[] fewest(int[] sorted) {
        int length = 0;
        for (int literal : sorted) {
            if (length == 0 || sorted[length - 1] != literal) {
                sorted[length++] = literal;
            }
        }
        return length <= MOST
                ? Arrays.copyOf(sorted, length)
                : Arrays.stream(sorted, 0, length)
                        .filter(literal -> logic.isVariable(Aig.node(literal)))
                        .limit(MOST)
                        .toArray();
    }
}
