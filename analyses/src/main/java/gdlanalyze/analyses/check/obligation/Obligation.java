package gdlanalyze.analyses.check.obligation;

import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.Arrays;
import java.util.List;

/** Something to prove of all plays, over literals of a circuit. Every question about a game is put as one of these. */
public sealed interface Obligation {
    static Never ofState(int literal) {
        return new Never(literal, false);
    }

    static Never ofMove(int literal) {
        return new Never(literal, true);
    }

    /** Whether this is what a proof concludes. The kernel checks a proof, but does not know what was asked. */
    boolean isConcludedBy(Proof.Conclusion conclusion);

    /** The literal is true in no reachable state, or if {@code inMove}, during no move from one. */
    record Never(int literal, boolean inMove) implements Obligation {
        /** The same about the moves alone. */
        public NoChange ofMoves() {
            return new NoChange(List.of(new int[] {literal, Aig.TRUE}));
        }

        @Override
        public boolean isConcludedBy(Proof.Conclusion conclusion) {
            return inMove
                    ? ofMoves().isConcludedBy(conclusion)
                    : conclusion instanceof Proof.Never never && never.literal() == literal;
        }
    }

    /** No move leads from a state that has the first literal of a pair to one that has the second. */
    record NoChange(List<int[]> pairs) implements Obligation {
        @Override
        public boolean isConcludedBy(Proof.Conclusion conclusion) {
            return conclusion instanceof Proof.NoMove none
                    && Arrays.deepEquals(pairs.toArray(), none.pairs().toArray());
        }
    }

    /** Every play ends. */
    record Ends() implements Obligation {
        @Override
        public boolean isConcludedBy(Proof.Conclusion conclusion) {
            return conclusion instanceof Proof.Ends;
        }
    }
}
