package gdlanalyze.analyses.certify;

import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import java.util.List;

/**
 * A proof that {@link Checker} can confirm without searching for anything.
 *
 * @param invariants true at the start, and kept true by every move from a state in which they and the lemmas hold
 * @param lemmas each true in any state in which the invariants and the lemmas before it hold
 */
public record Certificate(List<Constraint> invariants, List<Lemma> lemmas, Conclusion conclusion) {
    /** What follows. */
    public sealed interface Conclusion {}

    /** The literal is never true: not in the first {@code depth} states of a play, nor after that many in which it is false. */
    public record Never(int literal, int depth) implements Conclusion {}

    /** No move leads from a state in which the first literal of a pair is true to one in which the second is. */
    public record NoMove(List<int[]> pairs) implements Conclusion {
        /** True if the move from the frame is such a one. */
        public int encode(Sat sat, Frame frame) {
            return sat.or(pairs.stream()
                    .mapToInt(
                            pair -> sat.and(frame.literal(pair[0]), frame.next().literal(pair[1])))
                    .toArray());
        }
    }

    /** Every play ends. */
    public record Ends(Ranking ranking) implements Conclusion {}

    /** Every play ends, because no move raises the count and at least one in {@code stride} lowers it. */
    public record Dwindles(Count count, int stride) implements Conclusion {}

    /** Nothing but the invariants and lemmas themselves. */
    public record Itself() implements Conclusion {}
}
