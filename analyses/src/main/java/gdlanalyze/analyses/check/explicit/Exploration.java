package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Budget;
import java.util.List;
import java.util.Optional;

/**
 * What search has seen of a game, for the analyses that build on it.
 *
 * @param graph present if every state is known
 * @param landmarks reachable states that differ in many ways, the initial one among them
 */
public record Exploration(Signals signals, Optional<GameGraph> graph, List<long[]> landmarks) {
    private static final long MAX_BYTES = 300L << 20;

    /** A brief look, for when the properties are not wanted. */
    public static Exploration brief(Signals signals, Context context, Budget budget) {
        ExhaustiveSearch search = new ExhaustiveSearch(signals, MAX_BYTES);
        search.run(Share.BRIEF_SEARCH.of(budget), context.workers());
        if (search.isComplete()) {
            return new Exploration(
                    signals, search.graph(), List.of(signals.circuit().initialState()));
        }
        Signals never = signals.probing(Aig.FALSE);
        GuidedSimulation simulation = new GuidedSimulation(new GuidedSimulation.Shared(never), context.seed());
        simulation.run(never.literals().keySet(), Share.BRIEF_PLAY.of(budget));
        return new Exploration(signals, Optional.empty(), simulation.landmarks());
    }
}
