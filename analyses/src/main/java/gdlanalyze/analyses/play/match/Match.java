package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.model.machine.Play;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;

/**
 * One match that was refereed. The lists have an entry for each role.
 *
 * @param seats the number of the entrant who took the role; none for chance
 * @param scores none for chance, and for every role unless the match {@link Ending#FINISHED finished}
 * @param late how many of the role's moves did not come in time. The referee made a random one in place of each, as for an illegal one
 */
public record Match(
        List<OptionalInt> seats,
        Play play,
        Ending ending,
        List<OptionalInt> scores,
        List<Integer> illegal,
        List<Integer> late) {
    /** Why play stopped. */
    public enum Ending {
        /** In a terminal state, with one score for each player. */
        FINISHED,
        /** A role had no legal move. */
        DEADLOCK,
        /** In a terminal state in which a player has no goal, or several, or one that is no number from 0 to 100. */
        UNCLEAR_GOALS,
        /** The referee broke it off. */
        TOO_LONG
    }

    /** Whether several players got the same score, and no other. */
    public boolean isDraw() {
        IntSummaryStatistics all =
                scores.stream().flatMapToInt(OptionalInt::stream).summaryStatistics();
        return all.getCount() > 1 && all.getMin() == all.getMax();
    }
}
