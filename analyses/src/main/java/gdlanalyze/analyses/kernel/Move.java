package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The states before and after a move, in one case. Its methods take literals of the circuit. */
final class Move {
    final Formulas formulas;
    private final Frame before;
    private final IntUnaryOperator next;
    private final IntUnaryOperator simplify;
    private final IntArrayList used = new IntArrayList();
    private @Nullable Frame after;

    /** Something that a move may do, while the {@code given} event happens too. It reads only these literals after the move. */
    record Event(
            int[] reads,
            ToIntFunction<Move> formula,
            @Nullable Event given) {}

    /** {@code next} gives the formula for a fluent after the move, and {@code simplify} folds what is known in this case. */
    Move(Frame before, IntUnaryOperator next, IntUnaryOperator simplify) {
        this.formulas = before.formulas;
        this.before = before;
        this.next = next;
        this.simplify = simplify;
    }

    /** Any move at all. */
    Move(Frame before) {
        this(before, before::next, literal -> literal);
    }

    /** The event, and the known literals that were folded into it, since an invariant may contradict those. */
    int shows(Event event) {
        used.clear();
        int formula = event.formula().applyAsInt(this);
        return formulas.and(formula, formulas.and(used.toArray()));
    }

    /** The event, and all that it is given. */
    int showsAll(@Nullable Event event) {
        return event == null ? Aig.TRUE : formulas.and(shows(event), showsAll(event.given()));
    }

    int[] before(int... literals) {
        return Formulas.map(literals, literal -> fold(before.of(literal)));
    }

    int[] after(int... literals) {
        return Formulas.map(literals, literal -> fold(unfoldedAfter(literal)));
    }

    boolean keeps(Proof.Sum sum) {
        for (Proof.Counter counter : sum.counters()) {
            if (!keeps(counter.literals())) {
                return false;
            }
        }
        return true;
    }

    /** True only if the move changes none of the literals. */
    boolean keeps(int[] literals) {
        for (int literal : literals) {
            if (before.of(literal) != unfoldedAfter(literal)) {
                return false;
            }
        }
        return true;
    }

    private int unfoldedAfter(int literal) {
        int fluent = Aig.node(literal) - 1;
        if (fluent >= 0 && fluent < before.circuit.fluents()) {
            return next.applyAsInt(fluent) ^ (literal & 1);
        }
        after = after == null ? before.with(next) : after;
        return after.of(literal);
    }

    private int fold(int literal) {
        int folded = simplify.applyAsInt(literal);
        if (folded != literal) {
            used.add(folded == Aig.TRUE ? literal : Aig.not(literal));
        }
        return folded;
    }
}
