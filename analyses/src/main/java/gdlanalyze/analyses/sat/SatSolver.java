package gdlanalyze.analyses.sat;

import gdlanalyze.datalog.budget.Budget;

/** An incremental SAT solver. A literal is twice its variable, plus one if negated. Variables are counted from 0. */
public interface SatSolver {
    /** The third answer means that the solver gave up, and proves nothing. */
    enum Answer {
        SATISFIABLE,
        UNSATISFIABLE,
        UNKNOWN
    }

    /** The positive literal of a new variable, for which {@code phase} is the value to try first. */
    int newVariable(boolean phase);

    void add(int... clause);

    /** Suggests an early case split on which of these literals is true, such as the moves of a role. It may be ignored. */
    void branchOn(int[] literals);

    /**
     * Solves with the assumptions true, and gives up after {@code maxWork}.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if the budget ends first; the solver stays fit for use
     */
    Answer solve(int[] assumptions, long maxWork, Budget budget);

    /** Hears that a {@link DiagramSolver} has refuted the assumptions. */
    default void refutedElsewhere(int[] assumptions) {}

    /** The value of a literal in the last model. A variable made since then has its phase. */
    boolean value(int literal);

    /** Whether an assumption is in the unsatisfiable core of the last call. */
    boolean failed(int assumption);
}
