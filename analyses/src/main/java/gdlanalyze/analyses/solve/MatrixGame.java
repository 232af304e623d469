package gdlanalyze.analyses.solve;

import gdlanalyze.analyses.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.optim.MaxIter;
import org.hipparchus.optim.linear.LinearConstraint;
import org.hipparchus.optim.linear.LinearConstraintSet;
import org.hipparchus.optim.linear.LinearObjectiveFunction;
import org.hipparchus.optim.linear.NonNegativeConstraint;
import org.hipparchus.optim.linear.Relationship;
import org.hipparchus.optim.linear.SimplexSolver;
import org.hipparchus.optim.nonlinear.scalar.GoalType;

/** One round of simultaneous moves. Joint moves are numbered with the first role's option changing fastest. */
final class MatrixGame {
    private static final double TOLERANCE = 1e-7;
    private static final double ROUNDING = 1e-3;
    private static final int MAX_PIVOTS = 20_000;
    private static final String UNSOLVED = "a linear program could not be solved accurately";

    /**
     * A strategy for each role, and what each then gets.
     *
     * @param pure the number of pure equilibria left by the removal of dominated options, or -1 if mixed ones were sought
     */
    record Equilibrium(double[][] strategies, double[] payoffs, int pure) {}

    private final int[] options;
    private final int[] strides;
    private final double[][] payoffs;
    private final int chance;
    private final BitSet[] open;

    /** {@code chance} is the role that moves at random, or -1. */
    MatrixGame(int[] options, double[][] payoffs, int chance) {
        this.options = options;
        this.chance = chance;
        this.strides = new int[options.length];
        this.open = new BitSet[options.length];
        for (int role = 0; role < options.length; role++) {
            strides[role] = role == 0 ? 1 : strides[role - 1] * options[role - 1];
            open[role] = new BitSet();
            open[role].set(0, role == chance ? 1 : options[role]);
        }
        this.payoffs = chance < 0 ? payoffs : averaged(payoffs);
    }

    Equilibrium solve(Budget budget) {
        int[] choosers = IntStream.range(0, options.length)
                .filter(role -> open[role].cardinality() > 1)
                .toArray();
        if (choosers.length <= 1) {
            int mover = choosers.length == 0 ? 0 : choosers[0];
            // Among equals the mover takes what is worst for the others, as it would if the sum were constant.
            return pure(
                    Arrays.stream(joints())
                            .boxed()
                            .max(Comparator.<Integer>comparingDouble(joint -> payoffs[joint][mover])
                                    .thenComparingDouble(joint ->
                                            -Arrays.stream(payoffs[joint]).sum()))
                            .orElseThrow(),
                    1);
        }
        budget.spend(200L * payoffs.length * Arrays.stream(options).sum());
        boolean opposed = choosers.length == 2 && isConstantSum(choosers[0], choosers[1]);
        boolean removed = true;
        while (removed) {
            removed = Arrays.stream(choosers).anyMatch(this::removeDominated);
        }
        int[] stable = Arrays.stream(joints())
                .filter(joint -> Arrays.stream(choosers).allMatch(role -> isBestReply(joint, role)))
                .toArray();
        if (stable.length > 0) {
            return pure(
                    Arrays.stream(stable)
                            .boxed()
                            .max(Comparator.comparingDouble(
                                    joint -> Arrays.stream(payoffs[joint]).sum()))
                            .orElseThrow(),
                    opposed ? -1 : stable.length);
        }
        if (!opposed) {
            return pure(
                    Arrays.stream(choosers)
                            .map(role -> safest(role) * strides[role])
                            .sum(),
                    0);
        }
        budget.spend(200_000 + 3000L * payoffs.length);
        double[][] strategies = pure(0, 0).strategies();
        strategies[choosers[0]] = maximin(choosers[0], choosers[1]);
        strategies[choosers[1]] = maximin(choosers[1], choosers[0]);
        double[] expected = new double[options.length];
        for (int joint : joints()) {
            double weight = strategies[choosers[0]][option(joint, choosers[0])]
                    * strategies[choosers[1]][option(joint, choosers[1])];
            Arrays.setAll(expected, role -> expected[role] + weight * payoffs[joint][role]);
        }
        if (!isContent(choosers[0], choosers[1], strategies, expected[choosers[0]])
                || !isContent(choosers[1], choosers[0], strategies, expected[choosers[1]])) {
            throw new LimitReached(UNSOLVED);
        }
        return new Equilibrium(strategies, expected, -1);
    }

    private double[][] averaged(double[][] all) {
        double[][] mean = new double[all.length][options.length];
        for (int joint = 0; joint < all.length; joint++) {
            for (int role = 0; role < options.length; role++) {
                mean[with(joint, chance, 0)][role] += all[joint][role] / options[chance];
            }
        }
        return mean;
    }

    private int option(int joint, int role) {
        return joint / strides[role] % options[role];
    }

    private int with(int joint, int role, int option) {
        return joint + (option - option(joint, role)) * strides[role];
    }

    /** The joint moves that no removal has touched. */
    private int[] joints() {
        return IntStream.range(0, payoffs.length)
                .filter(joint -> {
                    for (int role = 0; role < options.length; role++) {
                        if (!open[role].get(option(joint, role))) {
                            return false;
                        }
                    }
                    return true;
                })
                .toArray();
    }

    private boolean isConstantSum(int one, int other) {
        return Arrays.stream(joints())
                .allMatch(joint ->
                        Math.abs(payoffs[joint][one] + payoffs[joint][other] - payoffs[0][one] - payoffs[0][other])
                                < TOLERANCE);
    }

    /** Removes the options that are strictly worse than another whatever the others do. That loses no equilibrium. */
    private boolean removeDominated(int role) {
        int[] replies = Arrays.stream(joints())
                .filter(joint -> option(joint, role) == open[role].nextSetBit(0))
                .toArray();
        int[] dominated = open[role].stream()
                .filter(worse -> open[role].stream()
                        .anyMatch(better -> Arrays.stream(replies)
                                .allMatch(joint -> payoffs[with(joint, role, better)][role]
                                        > payoffs[with(joint, role, worse)][role] + TOLERANCE)))
                .toArray();
        Arrays.stream(dominated).forEach(open[role]::clear);
        return dominated.length > 0;
    }

    private boolean isBestReply(int joint, int role) {
        return open[role].stream()
                .allMatch(option -> payoffs[with(joint, role, option)][role] <= payoffs[joint][role] + TOLERANCE);
    }

    private int safest(int role) {
        int[] joints = joints();
        return open[role].stream()
                .boxed()
                .max(Comparator.comparingDouble(option -> Arrays.stream(joints)
                        .mapToDouble(joint -> payoffs[with(joint, role, option)][role])
                        .min()
                        .orElseThrow()))
                .orElseThrow();
    }

    /** With the payoffs turned into positive losses, the weights of the options are as large as they can be while no reply costs more than 1. */
    private double[] maximin(int role, int rival) {
        int[] own = open[role].stream().toArray();
        List<LinearConstraint> constraints = open[rival].stream()
                .mapToObj(reply -> new LinearConstraint(
                        Arrays.stream(own)
                                .mapToDouble(option ->
                                        2 - payoffs[with(with(0, rival, reply), role, option)][role] / Scores.BEST)
                                .toArray(),
                        Relationship.LEQ,
                        1))
                .toList();
        try {
            double[] weights = new SimplexSolver()
                    .optimize(
                            new LinearObjectiveFunction(
                                    Arrays.stream(own).mapToDouble(option -> 1).toArray(), 0),
                            new LinearConstraintSet(constraints),
                            GoalType.MAXIMIZE,
                            new NonNegativeConstraint(true),
                            new MaxIter(MAX_PIVOTS))
                    .getPoint();
            double total =
                    Arrays.stream(weights).map(weight -> Math.max(0, weight)).sum();
            double[] strategy = new double[options[role]];
            IntStream.range(0, own.length).forEach(i -> strategy[own[i]] = Math.max(0, weights[i]) / total);
            return strategy;
        } catch (MathIllegalStateException unsolved) {
            throw new LimitReached(UNSOLVED);
        }
    }

    /** Whether no option gives a role more than its strategy does, which rounding in the linear program could spoil. */
    private boolean isContent(int role, int rival, double[][] strategies, double expected) {
        return open[role].stream()
                .allMatch(option -> open[rival].stream()
                                .mapToDouble(reply -> strategies[rival][reply]
                                        * payoffs[with(with(0, rival, reply), role, option)][role])
                                .sum()
                        <= expected + ROUNDING);
    }

    private Equilibrium pure(int joint, int count) {
        double[][] strategies = new double[options.length][];
        for (int role = 0; role < options.length; role++) {
            strategies[role] = new double[options[role]];
            Arrays.fill(strategies[role], role == chance ? 1.0 / options[role] : 0);
            strategies[role][option(joint, role)] = role == chance ? 1.0 / options[role] : 1;
        }
        return new Equilibrium(strategies, payoffs[joint], count);
    }
}
