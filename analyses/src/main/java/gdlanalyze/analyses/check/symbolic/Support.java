package gdlanalyze.analyses.check.symbolic;

import java.util.List;
import java.util.Optional;

/** Why a candidate holds, provided that some others do. */
sealed interface Support {
    List<Candidate> by();

    /** No move breaks it. */
    record Inductive(List<Candidate> by, SolverAnswer.Refuted breach) implements Support {}

    /** It follows in the same state. The last two components are hints, as in {@link Proof.Lemma}. */
    record Derived(List<Candidate> by, int[] cuts, Optional<Candidate> group) implements Support {}

    /** The kernel has accepted it in the answer to an earlier question. */
    record Inherited() implements Support {
        @Override
        public List<Candidate> by() {
            return List.of();
        }
    }
}
