package gdlanalyze.analyses.kernel;

import java.util.Arrays;
import java.util.List;

/**
 * An argument about all reachable states, as plain data over literals of a circuit. Ids, premises, cuts, turns and splits
 * are hints: a wrong one costs time, or the proof.
 *
 * @param turns fluents of which just one should hold at a time
 * @param invariants true at the start, and kept by every move from a state in which they and the lemmas hold
 * @param lemmas each true in any state in which the invariants and the lemmas before it hold
 */
public record Proof(int[] turns, List<Invariant> invariants, List<Lemma> lemmas, Conclusion conclusion) {
    public record Invariant(int id, Constraint constraint, Split split) {}

    /** Its proof treats the {@code cuts} as free, and takes the values of the premise {@code group}, unless that is -1, one by one. */
    public record Lemma(int id, Constraint constraint, int[] premises, int[] cuts, int group) {}

    /** A statement about one state. */
    public sealed interface Constraint {
        int[] literals();
    }

    public record AtLeastOne(int[] literals) implements Constraint {}

    public record AtMostOne(int[] literals) implements Constraint {}

    /** The number of the literals that are true leaves this remainder. One that is listed twice counts twice. */
    public record Congruence(int[] literals, int modulus, int remainder) implements Constraint {}

    public record AtMost(Sum sum, int bound) implements Constraint {
        @Override
        public int[] literals() {
            return sum.literals();
        }
    }

    /** The gains and losses of a move are compared exactly up to {@code reach}. A larger gain counts as a rise. */
    public record Sum(List<Counter> counters, int reach) {
        int size() {
            return counters.stream().mapToInt(Counter::size).sum();
        }

        public int[] literals() {
            return counters.stream()
                    .flatMapToInt(one -> Arrays.stream(one.literals()))
                    .toArray();
        }
    }

    /** 1 if a literal is true, or if {@code ranked} the place of the last true one; else 0. Negated, its size less that. */
    public record Counter(int[] literals, boolean ranked, boolean negated) {
        int size() {
            return ranked ? literals.length : 1;
        }
    }

    public sealed interface Conclusion {}

    /** No reachable state has the literal, by induction over {@code depth} moves. */
    public record Never(int literal, int depth, int[] premises) implements Conclusion {}

    /** No move has the first literal of a pair before it and the second after it. The first may read the moves. */
    public record NoMove(List<int[]> pairs, Split split) implements Conclusion {}

    /**
     * Every play ends: no move raises a sum unless it changes an earlier layer, and one sum changes within {@code stride} moves.
     *
     * @param steady empty, or the split by which no move gains more than 1 in all, which makes the bound on moves far smaller
     */
    public record Ends(List<List<Measure>> layers, int stride, Split progress, List<Split> steady)
            implements Conclusion {}

    public record Measure(Sum sum, Split split) {}

    /** For each turn, the role by whose move a question is split, or -1; and what should refute each case. */
    public record Split(int[] roles, List<Case> cases) {}

    /**
     * What should refute one case.
     *
     * @param turn -1 where no one turn holds, and for a question that is not split
     * @param moves none for all the other moves of the turn
     * @param context 0 if the effects of the moves are enough, 1 if they must be legal, and 2 if play must go on too
     */
    public record Case(int turn, int[] moves, int context, int[] premises) {}
}
