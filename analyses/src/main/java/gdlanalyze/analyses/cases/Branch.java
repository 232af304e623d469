package gdlanalyze.analyses.cases;

import gdlanalyze.analyses.circuit.Gates;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * One of the ways in which something might happen. To rule it out, it is enough to refute either literal.
 *
 * @param loose true if it happens, but often refuted without a look at which moves are legal
 * @param exact can be true exactly if it happens
 * @param joint the joint move in a model of the exact literal; empty if the question was not about a move
 * @param sample if this stands for many moves, the same for one of them
 */
public record Branch(int loose, IntSupplier exact, Function<IntPredicate, int[]> joint, Optional<Supplier<Branch>> sample) {
Branch(int loose, IntSupplier exact, Function<IntPredicate, int[]> joint) {
this(loose, exact, joint, Optional.empty());
}

    /** A question that is not split. */
    public static Branch whole(int literal) {
        return new Branch(Gates.TRUE, () -> literal, model -> new int[0]);
    }
}
