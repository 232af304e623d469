package gdlanalyze.analyses.check.explicit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What uniformly random play is like. Lengths and scores are of the plays that reached a terminal state.
 *
 * @param plays how many reached a terminal state
 * @param deadlocks how many ended because a role had no move
 * @param abandoned how many were given up as too long
 * @param states how many joint moves were made
 * @param branching for each role, the mean number of legal moves
 * @param meanScores for each role, over the plays in which it had one numeric goal
 * @param onCircuit false if the game was too large to ground, and was played by its rules
 */
public record Simulation(
        long plays,
        long deadlocks,
        long abandoned,
        long states,
        long statesPerSecond,
        Optional<Lengths> lengths,
        List<Double> branching,
        List<OptionalDouble> meanScores,
        boolean onCircuit,
        Spread spread) {
    /** How many plays had each length, and for each role each score. */
    public record Spread(Map<Integer, Long> lengths, List<Map<Integer, Long>> scores) {}

    /** Numbers of joint moves. */
    public record Lengths(int shortest, double mean, int longest) {}
}
