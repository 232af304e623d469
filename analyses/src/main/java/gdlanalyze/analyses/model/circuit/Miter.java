package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A second copy of a game's gates beside the first, in an overlay, and literals that say where the two differ. */
public final class Miter {
    private final Aig gates;
    private final IntUnaryOperator copy;
    private final IntArrayList ofStates = new IntArrayList();
    private final IntArrayList ofMoves = new IntArrayList();

    /**
     * Copies what some outputs of the other circuit depend on. That may be the overlay itself.
     *
     * @param input the literal of the overlay for each input of the other circuit, counted from 0
     */
    public Miter(Circuit overlay, Circuit other, int[] outputs, IntUnaryOperator input, Budget budget) {
        this.gates = overlay.gates();
        this.copy = other.gates().unrollInto(gates, input, other.gates().cone(outputs), budget);
    }

    /** The copy of an input of the other circuit, or of one of the outputs. */
    public int copy(int theirs) {
        return copy.applyAsInt(theirs);
    }

    /** True if one of the own literals is true and none of theirs is, or the other way round. */
    public int differ(int[] own, int[] theirs) {
        return gates.xor(gates.or(own), gates.or(Arrays.stream(theirs).map(copy).toArray()));
    }

    /** Asks that two outputs agree in every state that has the literal {@code when}, or if {@code inMove}, during every move. */
    public void compare(int own, int theirs, int when, boolean inMove) {
        (inMove ? ofMoves : ofStates).add(gates.and(when, gates.xor(own, copy(theirs))));
    }

    /** True in a state in which some outputs that were compared differ. */
    public int differsInState() {
        return gates.or(ofStates.toArray());
    }

    /** True during a move in which some do. */
    public int differsInMove() {
        return gates.or(ofMoves.toArray());
    }
}
