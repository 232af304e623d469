package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.cases.Event;
import java.util.Arrays;
import java.util.List;

/**
 * A proof that {@link CertificateChecker} can confirm without searching for anything.
 *
 * @param invariants true at the start, and kept true by every move from a state in which they and the lemmas hold
 * @param lemmas each true in any state in which the invariants and the lemmas before it hold
 */
public record Certificate(List<Constraint> invariants, List<Lemma> lemmas, Conclusion conclusion) {
    /** What follows. */
    public sealed interface Conclusion {}

    /** The literal is never true: not in the first {@code depth} states of a play, nor after that many in which it is false. */
    public record Never(int literal, int depth) implements Conclusion {
        /** Can be true exactly if the literal becomes true {@code depth} moves after the frame, and no sooner. */
        public int late(TimeFrame first) {
            IntArrayList all = IntArrayList.from(first.steps(depth));
            for (int step = 0; step <= depth; step++) {
                all.add(first.after(step).literal(step == depth ? literal : Aig.not(literal)));
            }
            return first.logic().and(all.toArray());
        }
    }

    /** No move leads from a state in which the first literal of a pair is true to one in which the second is. */
    public record NoMove(List<int[]> pairs) implements Conclusion {
        /** Such a move. The first literal of a pair may read the moves. */
        public Event event() {
            return new Event(
                    pairs.stream().flatMapToInt(Arrays::stream).toArray(),
                    step -> step.logic()
                            .or(pairs.stream()
                                    .mapToInt(pair -> step.logic().and(step.before(pair[0]), step.after(pair[1])))
                                    .toArray()));
        }
    }

    /** Every play ends. */
    public record Ends(Ranking ranking) implements Conclusion {}

    /** Nothing but the invariants and lemmas themselves. */
    public record Itself() implements Conclusion {}
}
