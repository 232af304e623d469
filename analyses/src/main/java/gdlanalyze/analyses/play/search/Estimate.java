package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.model.machine.Scores;
import java.util.OptionalInt;

/**
 * What search has shown of one move.
 *
 * @param total the sum of the scores of its visits, with 1 for 100 points
 * @param exact its score under best play, if that is known
 * @param weight its share of a mixed strategy, in any unit; 0 where the role chooses alone
 */
record Estimate(int move, long visits, double total, OptionalInt exact, double weight) {
    /** From 0 to 100. */
    double value() {
        return exact.isPresent() ? exact.getAsInt() : Scores.BEST * total / Math.max(1, visits);
    }

    Estimate plus(Estimate other) {
        return new Estimate(
                move,
                visits + other.visits,
                total + other.total,
                exact.isPresent() ? exact : other.exact,
                weight + other.weight);
    }
}
