package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.LinearObjectiveFunction;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.linear.SimplexSolver;

/** Finds a weighted sum of numbers that some moves all lower, by linear programming. */
final class Weights {
    private static final int MAX_WEIGHT = 12;
    private static final int MAX_PIVOTS = 500;
    private static final int MAX_MOVES = 300;

    private Weights() {}

    /** Small whole weights, if there are any. Each move is given by what it adds to each number, and there is at least one. */
    static Optional<int[]> lowering(List<IntArrayList> moves, Budget budget) {
        int numbers = moves.get(0).size();
        budget.spend(30L * moves.size() * Math.min(MAX_MOVES, moves.size() + numbers) * numbers);
        if (moves.size() > MAX_MOVES) {
            return Optional.empty();
        }
        // Each weight is the difference of two unknowns that are not negative, so that their sum is its size.
        double[] sizes = DoubleStream.generate(() -> 1).limit(2L * numbers).toArray();
        List<LinearConstraint> lowers = moves.stream()
                .map(move -> IntStream.range(0, 2 * numbers)
                        .mapToDouble(at -> at % 2 == 0 ? move.get(at / 2) : -move.get(at / 2))
                        .toArray())
                .map(row -> new LinearConstraint(row, Relationship.LEQ, -1))
                .toList();
        try {
            double[] halves = new SimplexSolver()
                    .optimize(
                            new MaxIter(MAX_PIVOTS),
                            new LinearObjectiveFunction(sizes, 0),
                            new LinearConstraintSet(lowers),
                            new NonNegativeConstraint(true))
                    .getPoint();
            return IntStream.rangeClosed(1, MAX_WEIGHT)
                    .mapToObj(times -> IntStream.range(0, numbers)
                            .map(at -> (int) Math.round(times * (halves[2 * at] - halves[2 * at + 1])))
                            .toArray())
                    .filter(weights -> Arrays.stream(weights).allMatch(weight -> Math.abs(weight) <= MAX_WEIGHT))
                    .filter(weights -> moves.stream()
                            .allMatch(move -> IntStream.range(0, numbers)
                                            .map(at -> weights[at] * move.get(at))
                                            .sum()
                                    < 0))
                    .findFirst();
        } catch (MathIllegalStateException infeasible) {
            return Optional.empty();
        }
    }
}
