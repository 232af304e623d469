package gdlanalyze.analyses.prove;

import gdlanalyze.analyses.certify.Condition;
import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Count;
import gdlanalyze.analyses.circuit.Lanes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Guesses linear equations between measures, such as "pieces on the board plus pieces captured is twelve". It keeps a
 * basis of all equations that the states seen so far satisfy, as in Karr's analysis, and computes modulo a prime.
 */
final class Balances {
    private static final long PRIME = 1_000_003;
    private static final int MAX_COEFFICIENT = 6;
    private static final int MAX_CONDITIONS = 1500;
    private static final int FAMILY_BASE = 1 << 24;

    private final List<Count> measures = new ArrayList<>();
    private final int flags;
    // Entry 0 of a vector is the constant term. Each vector's last non-zero entry is 1, and later than the one
    // before's.
    private final List<long[]> basis = new ArrayList<>();
    private final Set<List<Integer>> offered = new HashSet<>();
    private final long work;

    Balances(Measures found, Lanes initial) {
        measures.addAll(found.flags);
        this.flags = measures.size();
        // Crowded kinds last: then the empty cells are explained by the pieces, and stay out of the other equations.
        found.kinds.stream()
                .sorted(Comparator.comparingInt(kind -> kind.values(initial, 0)[0]))
                .forEach(measures::add);
        measures.addAll(found.counters);
        for (int i = 0; i <= measures.size(); i++) {
            basis.add(new long[measures.size() + 1]);
            basis.get(i)[i] = 1;
        }
        this.work = measures.stream()
                .mapToLong(measure -> 3L * measure.literals().length + 600)
                .sum();
    }

    /** Gives up the equations that one word of lanes refutes, and gives the work that it took. */
    long observe(Lanes lanes, int word) {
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

    /** Both halves of each equation that was not offered before. */
    List<Candidate> fresh() {
        List<Candidate> fresh = new ArrayList<>();
        for (long[] vector : basis) {
            smallMultiple(vector).filter(offered::add).ifPresent(equation -> {
                List<Condition> conditions = new ArrayList<>();
                int bound = -equation.get(0);
                int reach = 2;
                for (int i = 1; i < equation.size(); i++) {
                    Count measure = equation.get(i) < 0 ? measures.get(i - 1).negated() : measures.get(i - 1);
                    Collections.nCopies(Math.abs(equation.get(i)), measure.conditions())
                            .forEach(conditions::addAll);
                    bound +=
                            Math.max(0, -equation.get(i)) * measure.conditions().size();
                    reach = Math.max(reach, measure.reach() * Math.abs(equation.get(i)));
                }
                if (conditions.size() <= MAX_CONDITIONS) {
                    Count count = new Count(conditions, Math.min(reach, 8));
                    int family = FAMILY_BASE + 2 * offered.size();
                    fresh.add(new Candidate(new Constraint.AtMost(count, bound), Candidate.Kind.BALANCE, family));
                    fresh.add(new Candidate(
                            new Constraint.AtMost(count.negated(), conditions.size() - bound),
                            Candidate.Kind.BALANCE,
                            family + 1));
                }
            });
        }
        return fresh;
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
                inverse = BigInteger.valueOf(product)
                        .modInverse(BigInteger.valueOf(PRIME))
                        .longValue();
                vectors.remove();
            } else if (product != 0 && pivot != null) {
                long factor = PRIME - product * inverse % PRIME;
                for (int i = 0; i < point.length; i++) {
                    vector[i] = (vector[i] + factor * pivot[i]) % PRIME;
                }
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
                        .filter(found -> found.stream().skip(1L + flags).anyMatch(coefficient -> coefficient != 0));
            }
        }
        return Optional.empty();
    }
}
