package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Budget;
import java.util.Map;
import java.util.Set;

/** Where a {@link Portfolio} enters what it finds. */
public interface Results {
    /** The targets on which more work could still tell something. */
    Set<Target> open();

    /** A play shows the target on the circuit. */
    void reach(Target target, Play play, Method method, Budget budget);

    /** The target's literal is constant, or a complete search has not met it. */
    void exclude(Target target, Method method);

    void prove(Target target, ProofSearch.Excluded proof);

    /** Whether a list of all states is wanted even when no target is open. */
    default boolean wantsAllStates() {
        return true;
    }

    /** After a complete search: whether each player can force a win. */
    default void addForcedWins(Map<Integer, Boolean> known) {}
}
