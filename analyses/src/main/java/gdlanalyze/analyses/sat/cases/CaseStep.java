package gdlanalyze.analyses.sat.cases;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Step;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** A move in one case, simplified by literals that are true in it. It notes those of them that it has used. */
final class CaseStep implements Step {
    private final Turn turn;
    private final int[] known;
    private final IntUnaryOperator next;
    private final IntPredicate mayChange;
    private final IntArrayList used = new IntArrayList();

    /** {@code known} is sorted, and adds to what the turn knows. The two functions take literals of the circuit. */
    CaseStep(Turn turn, int[] known, IntUnaryOperator next, IntPredicate mayChange) {
        this.turn = turn;
        this.known = known;
        this.next = next;
        this.mayChange = mayChange;
    }

    /** The event, in a state that has what was used in simplifying it. */
    int loosely(Event event) {
        int formula = event.in(this);
        used.add(formula, turn.when);
        return formula == Aig.FALSE ? formula : logic().and(used.toArray());
    }

    @Override
    public FormulaStore logic() {
        return turn.frame.logic();
    }

    @Override
    public int before(int literal) {
        return simplify(turn.frame.literal(literal));
    }

    @Override
    public int after(int literal) {
        return simplify(next.applyAsInt(literal));
    }

    @Override
    public boolean mayChange(int literal) {
        return mayChange.test(literal);
    }

    private int simplify(int literal) {
        int simple = turn.simplify(literal, known);
        if (simple != literal) {
            used.add(simple == Aig.TRUE ? literal : Aig.not(literal));
        }
        return simple;
    }
}
