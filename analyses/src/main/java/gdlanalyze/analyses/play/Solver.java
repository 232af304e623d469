package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.analyses.play.machine.Stepper;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Chooses how to solve a game: by listing its states, by its sub-games, or by search with bounds. */
public final class Solver {
    private static final long MAX_STATE_BYTES = 700L << 20;

    /** What other analyses can tell the solver. Each is asked only when it is needed. */
    public interface Knowledge {
        Optional<Split> split();

        List<Heuristic> heuristics();

        Symmetries symmetries();
    }

    private Solver() {}

    /**
     * Solves from a state, on a circuit from which what no move, ending or goal depends on is dropped.
     *
     * @throws LimitReached if the budget allows not even a first search
     */
    public static Solution solve(
            Game game, Signals whole, long[] root, Knowledge known, Context context, Budget budget) {
        Signals signals = new Signals(whole.circuit().withoutIrrelevantFluents(), whole.players(), Map.of(), Map.of());
        ExhaustiveSearch search = new ExhaustiveSearch(signals, root, MAX_STATE_BYTES);
        context.progress().accept("solving");
        search.run(Share.SMALL_GAME.of(budget), context.workers());
        Optional<Solution> exact = Optional.empty();
        if (!search.isComplete()
                && signals.players().length == 2
                && !new Stepper(signals.circuit()).inspect(root).stops()) {
            exact = known.split()
                    .flatMap(split -> Attempt.of(() -> ImpartialSum.solve(split, root, Share.SUM_OF_GAMES.of(budget)))
                            .result()
                            .flatMap(found -> found));
        }
        if (exact.isEmpty()) {
            search.run(Share.ALL_STATES.of(budget), context.workers());
            exact = search.graph()
                    .flatMap(graph -> Attempt.of(
                                    () -> new GraphSolver(graph, signals, Share.BACKWARD_INDUCTION.of(budget)).solve())
                            .result());
        }
        Solution solution = exact.orElseGet(() -> approximate(signals, root, known, context, budget));
        return game.defines(Keywords.SEES)
                ? solution.noting(
                        "the game hides information, but these values assume that every role sees the whole state")
                : solution;
    }

    private static Solution approximate(Signals signals, long[] root, Knowledge known, Context context, Budget budget) {
        if (signals.players().length == 0
                || new Stepper(signals.circuit()).inspect(root).stops()) {
            throw new LimitReached(budget.stop());
        }
        List<Heuristic> heuristics = known.heuristics();
        if (heuristics.isEmpty()) {
            throw new LimitReached(budget.stop());
        }
        return signals.circuit().roles() == 1
                ? new PuzzleSearch(signals.circuit(), heuristics.get(0), context.seed())
                        .solve(root, Share.BOUNDED_SEARCH.of(budget))
                : new Deepening(signals, heuristics, known.symmetries()).solve(root, Share.BOUNDED_SEARCH.of(budget));
    }
}
