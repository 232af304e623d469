package gdlanalyze.analyses.check.symbolic;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Budget;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks the solver for the last few moves of a play that has come near a target. Chance seldom finds moves that must all be right. */
public final class Finisher {
    private static final int MAX_MOVES = 8;

    private Finisher() {}

    /**
     * The whole play, which is still to be replayed.
     *
     * @throws LimitReached if the budget ends first
     */
    public static Optional<Play> finish(Signals signals, Target target, GuidedSimulation.Waypoint from, Budget budget) {
        budget.spend(20L * signals.circuit().gates().nodes());
        BoundedModelChecker bounded = new BoundedModelChecker(signals.circuit(), from.state());
        Obligation.Never never =
                Obligation.ofState(requireNonNull(signals.literals().get(target)));
        Optional<Play> rest = Optional.empty();
        while (rest.isEmpty() && bounded.depth(target) < MAX_MOVES && bounded.canDeepen(target)) {
            rest = bounded.deepen(target, never, budget);
        }
        return rest.map(last -> Play.of(Stream.concat(from.play().moves().stream(), last.moves().stream())
                .toList()));
    }
}
