package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.explicit.GameGraph;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.wellfounded.GroundRules;
import gdlanalyze.datalog.wellfounded.Valuation;
import gdlanalyze.datalog.wellfounded.WellFoundedSolver;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A game of two roles that take turns and win or lose, as the program {@code win(X) :- move(X, Y), not win(Y)}. */
final class WinMove {
    private WinMove() {}

    static boolean fits(GameGraph graph) {
        return graph.roles() == 2
                && IntStream.range(0, graph.states())
                        .allMatch(state -> graph.isTerminal(state)
                                ? Math.min(graph.score(state, 0), graph.score(state, 1)) == 0
                                        && Math.max(graph.score(state, 0), graph.score(state, 1)) == Scores.BEST
                                : Math.min(graph.options(state, 0), graph.options(state, 1)) == 1);
    }

    /** What the well-founded model says of the first role at the root. Undefined means that best play goes round for ever. */
    static Solution.Outcome solve(GameGraph graph, Budget budget) {
        // Position 2s + r has role r to move in state s. A role that has no choice there only passes the turn.
        GroundRules.Writer rules = new GroundRules.Writer(16, 16);
        for (int state = 0; state < graph.states(); state++) {
            budget.spend(40 + 20L * graph.joints(state));
            int mover =
                    graph.isTerminal(state) ? graph.score(state, 0) == 0 ? 1 : 0 : graph.options(state, 1) > 1 ? 1 : 0;
            if (graph.isTerminal(state)) {
                rules.endRule(2 * state + mover);
                continue;
            }
            for (int joint = 0; joint < graph.joints(state); joint++) {
                rules.literal(GroundRules.negative(2 * graph.successor(state, joint) + 1 - mover));
                rules.endRule(2 * state + mover);
            }
            rules.literal(GroundRules.negative(2 * state + mover));
            rules.endRule(2 * state + 1 - mover);
        }
        Valuation model =
                new WellFoundedSolver(rules.finish(2 * graph.states()), budget).solve(new BitSet(), new BitSet());
        return model.isTrue(0)
                ? Solution.Outcome.WON
                : model.isFalse(0) ? Solution.Outcome.LOST : Solution.Outcome.DRAWN;
    }
}
