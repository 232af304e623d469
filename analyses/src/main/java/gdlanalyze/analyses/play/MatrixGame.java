package gdlanalyze.analyses.play;

import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;

/**
 * One round of simultaneous moves. Joint moves are numbered with the first role's option changing fastest.
 * Payoffs are exact fractions, so that a tie is a tie. */
final class MatrixGame {

    /**
     * A strategy for each role, and what each then gets.
     *
     * @param pure the number of pure equilibria left by the removal of dominated options, or -1 if mixed ones were sought
     */
    record Equilibrium(BigFraction[][] strategies, BigFraction[] payoffs, int pure) {}

    private final int[] options;
    private final int[] strides;
    private final BigFraction[][] payoffs;
    private final int chance;
    private final BitSet[] open;

    /** {@code chance} is the role that moves at random, or -1. */
    MatrixGame(int[] options, BigFraction[][] payoffs, int chance) {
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
            int[] joints = joints();
            int best = joints[0];
            for (int joint : joints) {
                int gain = payoffs[joint] == payoffs[best] ? 0 : payoffs[joint][mover].compareTo(payoffs[best][mover]);
                if (gain > 0
                        || (gain == 0
                                && payoffs[joint] != payoffs[best]
                                && total(joint).compareTo(total(best)) < 0)) {
                    best = joint;
                }
            }
            return pure(best, 1);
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
                            .max(Comparator.comparing(this::total))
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
        BigFraction[][] strategies = pure(0, 0).strategies();
        strategies[choosers[0]] = maximin(choosers[0], choosers[1], budget);
        strategies[choosers[1]] = maximin(choosers[1], choosers[0], budget);
        BigFraction[] expected = zeros(options.length);
        for (int joint : joints()) {
            BigFraction weight = strategies[choosers[0]][option(joint, choosers[0])].multiply(
                    strategies[choosers[1]][option(joint, choosers[1])]);
            Arrays.setAll(expected, role -> expected[role].add(weight.multiply(payoffs[joint][role])));
        }
        return new Equilibrium(strategies, expected, -1);
    }

    private BigFraction[][] averaged(BigFraction[][] all) {
        if (options[chance] == 1) {
            return all;
        }
        BigFraction[][] mean = new BigFraction[all.length][];
        Arrays.setAll(
                mean,
                joint -> option(joint, chance) > 0
                        ? all[joint]
                        : IntStream.range(0, options.length)
                                .mapToObj(role -> IntStream.range(0, options[chance])
                                        .mapToObj(draw -> all[with(joint, chance, draw)][role])
                                        .reduce(BigFraction.ZERO, BigFraction::add)
                                        .divide(options[chance]))
                                .toArray(BigFraction[]::new));
        return mean;
    }

    private BigFraction total(int joint) {
        return Arrays.stream(payoffs[joint]).reduce(BigFraction.ZERO, BigFraction::add);
    }

    private static BigFraction[] zeros(int count) {
        BigFraction[] zeros = new BigFraction[count];
        Arrays.fill(zeros, BigFraction.ZERO);
        return zeros;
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
        BigFraction sum = payoffs[0][one].add(payoffs[0][other]);
        return Arrays.stream(joints())
                .allMatch(
                        joint -> payoffs[joint][one].add(payoffs[joint][other]).equals(sum));
    }

    /** Removes the options that are strictly worse than another whatever the others do. That loses no equilibrium. */
    private boolean removeDominated(int role) {
        int[] replies = Arrays.stream(joints())
                .filter(joint -> option(joint, role) == open[role].nextSetBit(0))
                .toArray();
        int[] dominated = open[role].stream()
                .filter(worse -> open[role].stream()
                        .anyMatch(better -> Arrays.stream(replies)
                                .allMatch(joint -> payoffs[with(joint, role, better)][role].compareTo(
                                                payoffs[with(joint, role, worse)][role])
                                        > 0)))
                .toArray();
        Arrays.stream(dominated).forEach(open[role]::clear);
        return dominated.length > 0;
    }

    private boolean isBestReply(int joint, int role) {
        return open[role].stream()
                .allMatch(option -> payoffs[with(joint, role, option)][role].compareTo(payoffs[joint][role]) <= 0);
    }

    private int safest(int role) {
        int[] joints = joints();
        return open[role].stream()
                .boxed()
                .max(Comparator.comparing((Integer option) -> Arrays.stream(joints)
                        .mapToObj(joint -> payoffs[with(joint, role, option)][role])
                        .min(Comparator.naturalOrder())
                        .orElseThrow()))
                .orElseThrow();
    }

    /** With the payoffs turned into positive losses, the weights of the options are as large as they can be while no reply costs more than 1. */
    private BigFraction[] maximin(int role, int rival, Budget budget) {
        int[] own = open[role].stream().toArray();
        BigFraction[] weights = Simplex.largestSum(
                open[rival].stream()
                        .mapToObj(reply -> Arrays.stream(own)
                                .mapToObj(option -> new BigFraction(Scores.BEST + 1)
                                        .subtract(payoffs[with(with(0, rival, reply), role, option)][role]))
                                .toArray(BigFraction[]::new))
                        .toArray(BigFraction[][]::new),
                budget);
        BigFraction total = Arrays.stream(weights).reduce(BigFraction.ZERO, BigFraction::add);
        BigFraction[] strategy = zeros(options[role]);
        IntStream.range(0, own.length).forEach(i -> strategy[own[i]] = weights[i].divide(total));
        return strategy;
    }

    private Equilibrium pure(int joint, int count) {
        BigFraction[][] strategies = new BigFraction[options.length][];
        for (int role = 0; role < options.length; role++) {
            strategies[role] = zeros(options[role]);
            if (role == chance) {
                Arrays.fill(strategies[role], new BigFraction(1, options[role]));
            } else {
                strategies[role][option(joint, role)] = BigFraction.ONE;
            }
        }
        return new Equilibrium(strategies, payoffs[joint], count);
    }
}
