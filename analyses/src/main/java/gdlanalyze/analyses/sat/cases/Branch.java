package gdlanalyze.analyses.sat.cases;

import gdlanalyze.analyses.model.circuit.Aig;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * One of the ways in which something might happen. To rule it out, it is enough to refute any of its three literals.
 * Each asks more than the one before, and needs more of the circuit.
 *
 * @param loose true if it happens; it does not look at which moves are legal
 * @param legal the same, by legal moves; it does not look at whether play has ended
 * @param exact can be true exactly if it happens
 * @param joint the joint move in a model of one of the last two; empty if the question was not about a move
 * @param sample if this stands for many moves, the same for one of them
 * @param parts if it stands for several moves, branches with fewer that together cover it; else none
 */
public record Branch(
        Place place,
        int loose,
        IntSupplier legal,
        IntSupplier exact,
        Function<IntPredicate, int[]> joint,
        Optional<Supplier<Branch>> sample,
        Supplier<List<Branch>> parts) {
    /** A case that is not divided further. */
    static Branch whole(Place place, int loose, IntSupplier exact, Function<IntPredicate, int[]> joint) {
        return new Branch(place, loose, exact, exact, joint, Optional.empty(), List::of);
    }

    /** The same case, for any moves at all. A model of it need be no move. */
    public Branch loosened() {
        return whole(place, Aig.TRUE, () -> loose, model -> new int[0]);
    }

    /** Which case it is: a turn, or -1, and the literals of some moves, or none for all the others. */
    public record Place(int turn, int... moves) {}
}
