package gdlanalyze.analyses.play.search;

import com.carrotsearch.hppc.LongArrayList;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.play.PuzzleSearch;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.datalog.budget.Budget;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The best plan so far for a game of one player, as the move to make in each of its states. */
final class PuzzlePlan {
    private final Map<LongArrayList, Integer> moves = new HashMap<>();
    private int score;

    void clear() {
        moves.clear();
    }

    /** Looks for a better plan from a state, and says whether the one that it has gives the best score that there is. */
    boolean improve(Knowledge known, long[] state, long seed, Budget budget) {
        int best = known.game().bestScore(0);
        if (score(state) < best) {
            Circuit circuit = known.game().circuit().orElseThrow();
            Solution found = new PuzzleSearch(circuit, known.heuristics().get(0), seed).solve(state, budget);
            if (found.line().length() > 0 && found.guaranteed().get(0).least() > score(state)) {
                moves.clear();
                score = found.guaranteed().get(0).least();
                PackedMachine machine = known.game().newMachine(seed);
                long[] at = state;
                for (int move : circuit.moveNumbers(found.line())) {
                    moves.put(LongArrayList.from(at), move);
                    at = machine.next(at, new int[] {move}, Budget.unlimited()).state();
                }
            }
        }
        return score(state) >= best;
    }

    /** What following the plan gives; below any score if the state is not on it. */
    int score(long[] state) {
        return move(state).isPresent() ? score : -1;
    }

    Optional<Integer> move(long[] state) {
        return Optional.ofNullable(moves.get(LongArrayList.from(state)));
    }
}
