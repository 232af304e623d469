package gdlanalyze.analyses.sat.encoding;

import java.util.Arrays;

/** The states before and after a move, as literals of a {@link FormulaStore}. Its methods take literals of the circuit. */
public interface Step {
    FormulaStore logic();

    int before(int literal);

    int after(int literal);

    /** False only if the move keeps the literal as it is. It is much quicker to ask than to compare. */
    boolean mayChange(int literal);

    default int[] before(int[] literals) {
        int[] values = new int[literals.length];
        Arrays.setAll(values, i -> before(literals[i]));
        return values;
    }

    default int[] after(int[] literals) {
        int[] values = new int[literals.length];
        Arrays.setAll(values, i -> after(literals[i]));
        return values;
    }

    default boolean mayChange(int[] literals) {
        for (int literal : literals) {
            if (mayChange(literal)) {
                return true;
            }
        }
        return false;
    }
}
