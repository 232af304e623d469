package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.Arrays;
import java.util.BitSet;

/** What an encoder knows of its formulas, and a {@link DiagramSolver} could not tell from their gates. */
public final class Exclusions {
    private static final int[] NONE = {};

    private final IntObjectHashMap<int[]> groups = new IntObjectHashMap<>();
    private final BitSet moves = new BitSet();

    /** Says that wherever the formula is true, at most one of the literals is. Refutations rest on this. */
    public int add(int formula, int[] literals) {
        groups.putIfAbsent(formula, literals);
        return formula;
    }

    /** Says that literals are the moves of a role. It is only a hint. */
    public void addMoves(int[] literals) {
        Arrays.stream(literals).filter(one -> one > Aig.TRUE).forEach(one -> moves.set(Aig.node(one)));
    }

    public boolean isMove(int node) {
        return moves.get(node);
    }

    int[] of(int formula) {
        return groups.getOrDefault(formula, NONE);
    }
}
