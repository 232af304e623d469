package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.sat.cases.Branch;
import java.util.List;

/** What came of a question to the solver. */
sealed interface SolverAnswer {
    /** No state allows it in which some candidates hold. {@code roles} are those of its {@link Branches}. */
    record Refuted(int[] roles, List<Core> cores) implements SolverAnswer {
        List<Candidate> by() {
            return cores.stream().flatMap(core -> core.by().stream()).distinct().toList();
        }
    }

    /** It happens in a state that violates no guess. The joint move is empty unless the question was about one move. */
    record Possible(long[] state, int[] joint) implements SolverAnswer {}

    /** The solver gave up. */
    record TooHard() implements SolverAnswer {}

    /** The candidates that refute one branch, in the first, second or third of its forms, counted from 0. */
    record Core(Branch.Place place, int context, List<Candidate> by) {}
}
