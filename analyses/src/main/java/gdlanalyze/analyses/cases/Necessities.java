package gdlanalyze.analyses.cases;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.sat.Logic;
import java.util.Arrays;

/** Finds literals that must be true for a formula to be, by its structure alone. */
final class Necessities {
    private static final int MOST = 48;

    private final Logic logic;
    private final IntObjectHashMap<int[]> known = new IntObjectHashMap<>();

    Necessities(Logic logic) {
        this.logic = logic;
    }

    /** All the parts of a conjunction, however many and however deep. */
    static IntHashSet conjuncts(int literal, Logic logic) {
        IntHashSet found = new IntHashSet();
        for (IntArrayList pending = IntArrayList.from(literal); !pending.isEmpty(); ) {
            int next = pending.removeLast();
            if (next > Gates.TRUE && found.add(next) && !Gates.isNegated(next)) {
                pending.add(logic.operands(Gates.node(next)));
            }
        }
        return found;
    }

    /** Some of them, sorted: what any part of a conjunction needs, and what all parts of a disjunction need. */
    int[] of(int literal) {
        int[] found = known.get(literal);
        if (found == null) {
            int[] operands = logic.operands(Gates.node(literal));
            IntArrayList all = Gates.isNegated(literal) ? common(Gates.negated(operands)) : every(operands);
            all.add(literal);
            found = literal <= Gates.TRUE ? new int[0] : fewest(all.sort().toArray());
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
                        .filter(literal -> logic.isVariable(Gates.node(literal)))
                        .limit(MOST)
                        .toArray();
    }
}
