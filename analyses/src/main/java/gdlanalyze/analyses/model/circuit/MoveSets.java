package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.datalog.budget.Budget;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Builds disjunctions, using the fact that each role makes exactly one move. "Any of these 300 moves" is then "none of the
 * other 8", which is what makes frame rules cheap.
 */
final class MoveSets {
    private static final long MAX_STORED_BITS = 1L << 30;

    private static final int MUCH_SMALLER = 32;

    private final Aig gates;
    private final int[] firstMove;
    private final int firstLiteral;
    private final int moves;
    // A literal here is true exactly if one of its moves is made.
    private final IntObjectHashMap<BitSet> sets = new IntObjectHashMap<>();
    private final Map<BitSet, Integer> literals = new HashMap<>();

    MoveSets(Aig gates, int fluents, int[] firstMove) {
        this.gates = gates;
        this.firstMove = firstMove;
        this.firstLiteral = gates.input(fluents);
        this.moves = firstMove[firstMove.length - 1];
    }

    int or(int[] operands, Budget budget) {
        IntArrayList ofMoves = new IntArrayList();
        IntArrayList others = new IntArrayList();
        for (int operand : operands) {
            (isMove(operand) || sets.containsKey(operand) ? ofMoves : others).add(operand);
        }
        if (ofMoves.size() < 2 || (long) sets.size() * moves > MAX_STORED_BITS) {
            return gates.or(operands);
        }
        budget.spend((long) ofMoves.size() * (10 + moves / 256));
        others.add(anyOf(ofMoves.toArray()));
        return gates.or(others.toArray());
    }

    private boolean isMove(int literal) {
        return !Aig.isNegated(literal) && literal >= firstLiteral && literal < firstLiteral + 2 * moves;
    }

    private int anyOf(int[] operands) {
        BitSet set = new BitSet();
        for (int operand : operands) {
            if (isMove(operand)) {
                set.set((operand - firstLiteral) / 2);
            } else {
                set.or(sets.get(operand));
            }
        }
        Integer known = literals.get(set);
        if (known != null) {
            return known;
        }
        int cost = 0;
        for (int role = 0; role + 1 < firstMove.length; role++) {
            int chosen = set.get(firstMove[role], firstMove[role + 1]).cardinality();
            cost += Math.min(chosen, firstMove[role + 1] - firstMove[role] - chosen);
        }
        // Even where it is the larger gate, the complement lets a move touch only the few fluents that it changes.
        int literal = cost < Math.max(operands.length, set.cardinality() / MUCH_SMALLER)
                ? complemented(set)
                : gates.or(operands);
        literals.put(set, literal);
        if (literal > Aig.TRUE) {
            sets.put(literal, set);
        }
        return literal;
    }

    private int complemented(BitSet set) {
        IntArrayList parts = new IntArrayList();
        for (int role = 0; role + 1 < firstMove.length; role++) {
            int first = firstMove[role];
            int count = firstMove[role + 1] - first;
            BitSet chosen = set.get(first, first + count);
            boolean most = chosen.cardinality() * 2 > count;
            if (most) {
                chosen.flip(0, count);
            }
            int[] listed = chosen.stream()
                    .map(move -> firstLiteral + 2 * (first + move))
                    .toArray();
            parts.add(most ? new int[] {Aig.not(gates.or(listed))} : listed);
        }
        return gates.or(parts.toArray());
    }
}
