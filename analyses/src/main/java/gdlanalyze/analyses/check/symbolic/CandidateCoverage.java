package gdlanalyze.analyses.check.symbolic;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells guesses that play has really tested from those that stand only because what they speak of is rare. The first
 * kind is nearly always true, and each wrong one of the second kind costs a counterexample.
 */
final class CandidateCoverage {
    private static final int CONVINCING = 25;

    private final int[] nodes;
    private final IntIntHashMap trues = new IntIntHashMap();
    private final IntIntHashMap guessed = new IntIntHashMap();
    private final IntIntHashMap standing = new IntIntHashMap();
    private int states;

    CandidateCoverage(List<Candidate> guesses) {
        IntHashSet all = new IntHashSet();
        for (Candidate guess : guesses) {
            guessed.addTo(guess.family, 1);
            for (int literal : guess.kind == Candidate.Kind.FUNCTION ? new int[0] : guess.constraint.literals()) {
                all.add(Aig.node(literal));
            }
        }
        this.nodes = all.toArray();
    }

    /** Counts one word of lanes, and gives the work that it took. */
    long observe(BitParallelEvaluator lanes, int word) {
        for (int node : nodes) {
            trues.addTo(node, Long.bitCount(lanes.get(Aig.literal(node), word)));
        }
        states += Long.SIZE;
        return 15L * nodes.length;
    }

    void noteStanding(List<Candidate> guesses) {
        guesses.forEach(guess -> standing.addTo(guess.family, 1));
    }

    boolean standsWhole(Candidate guess) {
        return standing.get(guess.family) == guessed.get(guess.family);
    }

    /** Whether a group or a clause would have failed often by chance, or its whole family stands with it. */
    boolean isTested(Candidate guess) {
        int kin = guessed.get(guess.family);
        int left = standing.get(guess.family);
        boolean whole = guess.kind == Candidate.Kind.GROUP
                ? left == kin || (kin >= 4 && 2 * left >= kin)
                : kin > 1 && left == kin;
        double none = 1;
        double one = 0;
        for (int literal : guess.constraint.literals()) {
            one = one * (1 - share(literal)) + none * share(literal);
            none *= 1 - share(literal);
        }
        return whole
                || states * (guess.constraint instanceof Constraint.AtLeastOne ? none : 1 - none - one) >= CONVINCING;
    }

    /** The values past either end of what play reached of a counter, if it reached that end only rarely. More play would pass it. */
    IntStream beyondReach(int[] values) {
        int[] seen = IntStream.range(0, values.length)
                .filter(i -> share(values[i]) > 0)
                .toArray();
        if (seen.length == 0) {
            return IntStream.empty();
        }
        int last = seen[seen.length - 1];
        return IntStream.concat(
                Arrays.stream(values, 0, isRare(values[seen[0]]) ? seen[0] : 0),
                Arrays.stream(values, isRare(values[last]) ? last + 1 : values.length, values.length));
    }

    /** The fluents of a kind that play did not reach, if it only just reached others: then more play would find more. */
    IntStream unexhausted(int[] kind) {
        boolean thin = Arrays.stream(kind).anyMatch(fluent -> share(fluent) > 0 && share(fluent) < 0.001);
        return Arrays.stream(kind).filter(fluent -> thin && share(fluent) == 0);
    }

    private boolean isRare(int literal) {
        return share(literal) < 0.02;
    }

    private double share(int literal) {
        double share = trues.get(Aig.node(literal)) / (double) Math.max(1, states);
        return Aig.isNegated(literal) ? 1 - share : share;
    }
}
