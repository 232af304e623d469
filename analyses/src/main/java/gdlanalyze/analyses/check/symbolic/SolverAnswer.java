package gdlanalyze.analyses.check.symbolic;

import java.util.List;

/** What came of a question to the solver. */
sealed interface SolverAnswer {
    /** No state allows it in which these candidates hold. */
    record Refuted(List<Candidate> by) implements SolverAnswer {}

    /** It happens in a state that violates no guess. The joint move is empty unless the question was about one move. */
    record Possible(long[] state, int[] joint) implements SolverAnswer {}

    /** The solver gave up. */
    record TooHard() implements SolverAnswer {}
}
