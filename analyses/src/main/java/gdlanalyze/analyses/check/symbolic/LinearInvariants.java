package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Guesses linear equations between measures, such as "pieces on the board plus pieces captured is twelve". It keeps a
 * basis of all equations that the states seen so far satisfy, as in Karr's analysis, and computes modulo a prime.
 */
final class LinearInvariants {
    private static final long PRIME = 1_000_003;
    private static final int MAX_COEFFICIENT = 6;
    private static final int MAX_CONDITIONS = 1500;
    private static final int FAMILY_BASE = 1 << 24;

    private final List<Count> measures = new ArrayList<>();
    private final StateMeasures found;
    private final List<Addend.Tally> tallies = new ArrayList<>();
    // Entry 0 of a vector is the constant term. Each vector's last non-zero entry is 1, and later than the one
    // before's.
    private final List<long[]> basis = new ArrayList<>();
    private final Set<List<Integer>> offered = new HashSet<>();
    private final long work;
    private int families = FAMILY_BASE;

    LinearInvariants(StateMeasures found, BitParallelEvaluator initial) {
        this.found = found;
        tallies.addAll(found.flags);
        tallies.addAll(found.boards);
        // Crowded kinds last: then the empty cells are explained by the pieces, and stay out of the other equations.
        found.kinds.stream()
                .sorted(Comparator.comparingInt(kind -> kind.values(initial, 0)[0]))
                .forEach(tallies::add);
        Stream.concat(tallies.stream(), found.counters.stream())
                .forEach(addend -> measures.add(new Count(List.of(addend), 0)));
        for (int i = 0; i <= measures.size(); i++) {
            basis.add(new long[measures.size() + 1]);
            basis.get(i)[i] = 1;
        }
        this.work = measures.stream()
                .mapToLong(measure -> 3L * measure.literals().length + 600)
                .sum();
    }

    /** Gives up the equations that one word of lanes refutes, and gives the work that it took. */
    long observe(BitParallelEvaluator lanes, int word) {
        int[][] values =
                measures.stream().map(measure -> measure.values(lanes, word)).toArray(int[][]::new);
        long[] point = new long[measures.size() + 1];
        for (int lane = 0; lane < Long.SIZE; lane++) {
            for (int i = 0; i < point.length; i++) {
                point[i] = i == 0 ? 1 : values[i - 1][lane];
            }
            observe(point);
        }
        return work + 40L * basis.size() * point.length;
    }

    /** Both halves of each equation that was not offered before: counters in terms of pieces, and pieces in terms of counters. */
    List<Constraint.AtMost> fresh() {
        List<Constraint.AtMost> fresh = new ArrayList<>();
        for (long[] vector : Stream.concat(basis.stream(), byKinds().stream()).toList()) {
            smallMultiple(vector)
                    .filter(equation -> !offered.contains(
                                    equation.stream().map(entry -> -entry).toList())
                            && offered.add(equation))
                    .ifPresent(equation -> offer(equation, fresh));
        }
        return fresh;
    }

    /** Another basis, in which each kind of piece stands in as few equations as may be. */
    private List<long[]> byKinds() {
        List<long[]> left = basis.stream().map(long[]::clone).collect(Collectors.toCollection(ArrayList::new));
        List<long[]> done = new ArrayList<>();
        for (int kind = tallies.size(); kind > found.flags.size(); kind--) {
            int column = kind;
            left.stream().filter(vector -> vector[column] != 0).findFirst().ifPresent(pivot -> {
                left.remove(pivot);
                long inverse = inverse(pivot[column]);
                Arrays.setAll(pivot, i -> pivot[i] * inverse % PRIME);
                Stream.concat(left.stream(), done.stream()).forEach(vector -> subtract(vector, vector[column], pivot));
                done.add(pivot);
            });
        }
        done.addAll(left);
        return done;
    }

    private static long inverse(long number) {
        return BigInteger.valueOf(number).modInverse(BigInteger.valueOf(PRIME)).longValue();
    }

    private static void subtract(long[] vector, long times, long[] other) {
        Arrays.setAll(vector, i -> (vector[i] + (PRIME - times) * other[i]) % PRIME);
    }

    /** A guess in a family of its own. */
    Candidate candidate(Count count, int bound) {
        return new Candidate(new Constraint.AtMost(count, bound), Candidate.Kind.BALANCE, families++);
    }

    private void offer(List<Integer> equation, List<Constraint.AtMost> fresh) {
        Map<Integer, List<Addend.Tally>> byWeight = new TreeMap<>();
        IntStream.range(0, tallies.size())
                .forEach(i -> byWeight.computeIfAbsent(equation.get(1 + i), unused -> new ArrayList<>())
                        .add(tallies.get(i)));
        List<Addend> addends = new ArrayList<>();
        int bound = -equation.get(0);
        for (Map.Entry<Integer, List<Addend.Tally>> alike : byWeight.entrySet()) {
            bound += add(found.together(alike.getValue()), alike.getKey(), addends);
        }
        for (int i = 0; i < found.counters.size(); i++) {
            bound += add(found.counters.get(i), equation.get(1 + tallies.size() + i), addends);
        }
        Count count = new Count(addends, StateMeasures.REACH);
        if (count.size() <= MAX_CONDITIONS) {
            fresh.add(new Constraint.AtMost(count, bound));
            fresh.add(new Constraint.AtMost(count.negated(), count.size() - bound));
        }
    }

    /** Adds a multiple of an addend, and gives the constant that comes with a negative one. */
    private static int add(Addend addend, int weight, List<Addend> sum) {
        sum.addAll(Collections.nCopies(Math.abs(weight), weight < 0 ? addend.negated() : addend));
        return Math.max(0, -weight) * addend.size();
    }

    private void observe(long[] point) {
        long[] pivot = null;
        long inverse = 0;
        for (Iterator<long[]> vectors = basis.iterator(); vectors.hasNext(); ) {
            long[] vector = vectors.next();
            long product = 0;
            for (int i = 0; i < point.length; i++) {
                product += vector[i] * point[i];
            }
            product %= PRIME;
            if (product != 0 && pivot == null) {
                pivot = vector;
                inverse = inverse(product);
                vectors.remove();
            } else if (product != 0 && pivot != null) {
                subtract(vector, product * inverse % PRIME, pivot);
            }
        }
    }

    /** The equation with small integer coefficients, if it has such a form and says more than clauses could. */
    private Optional<List<Integer>> smallMultiple(long[] vector) {
        for (long factor = 1; factor <= MAX_COEFFICIENT; factor++) {
            long times = factor;
            List<Integer> equation = Arrays.stream(vector)
                    .mapToObj(entry -> (int) ((entry * times + PRIME / 2) % PRIME - PRIME / 2))
                    .toList();
            if (equation.stream().skip(1).allMatch(coefficient -> Math.abs(coefficient) <= MAX_COEFFICIENT)) {
                return Optional.of(equation)
                        .filter(small ->
                                small.stream().skip(1L + found.flags.size()).anyMatch(coefficient -> coefficient != 0));
            }
        }
        return Optional.empty();
    }
}
