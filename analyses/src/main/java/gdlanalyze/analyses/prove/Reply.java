package gdlanalyze.analyses.prove;

import java.util.List;

/** What came of a question to the solver. */
sealed interface Reply {
    /** No state allows it in which these candidates hold. */
    record Refuted(List<Candidate> by) implements Reply {}

    /** It happens in a state that violates no guess. The joint move is empty unless the question was about one move. */
    record Possible(long[] state, int[] joint) implements Reply {}

    /** The solver gave up. */
    record TooHard() implements Reply {}
}
