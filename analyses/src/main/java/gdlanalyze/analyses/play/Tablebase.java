package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.Optional;

/** Best play in every state of a game that is small enough to list. Threads may share it. */
public final class Tablebase {
    private static final long MAX_BYTES = 300L << 20;

    /** What a role should do. An option is the position of a move among the role's legal ones. */
    public sealed interface Advice {}

    /** Any of these options keeps what the role can force. */
    public record Safe(int[] options) implements Advice {}

    /** How often to take each option, in an equilibrium. */
    public record Mixed(double[] odds) implements Advice {}

    @FunctionalInterface
    interface Adviser {
        Advice advise(int state, int role);
    }

    private final GameGraph graph;
    private final Adviser adviser;

    Tablebase(GameGraph graph, Adviser adviser) {
        this.graph = graph;
        this.adviser = adviser;
    }

    /** None if the states are too many for the budget. */
    public static Optional<Tablebase> of(Signals signals, Context context, Budget budget) {
        ExhaustiveSearch search = new ExhaustiveSearch(
                signals, Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 8));
        search.run(Share.SMALL_GAME.of(budget), context.workers());
        if (search.isPromising()
                && !search.looksHopeless(new GuidedSimulation.Shared(signals), context.seed(), budget)) {
            search.run(Share.ALL_STATES.of(budget), context.workers());
        }
        return search.graph()
                .flatMap(graph -> Attempt.of(() -> new GraphSolver(graph, signals, budget).tablebase())
                        .result());
    }

    /** For a reachable state in which play goes on. */
    public Advice advise(long[] state, int role) {
        return adviser.advise(graph.find(state).orElseThrow(), role);
    }
}
