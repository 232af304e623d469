package gdlanalyze.analyses.play.machine;

import gdlanalyze.analyses.model.machine.Scores;

/**
 * A packed state, and what the rules say about it.
 *
 * @param joint the moves that led here
 * @param scores for each role its goal, or {@link #UNCLEAR}; only for a terminal state
 * @param legal the moves of each role; none in a terminal state
 */
public record Node(long[] state, int[] joint, boolean terminal, int[] scores, int[][] legal) {
    /** In place of a goal that is not one number from 0 to 100. */
    public static final int UNCLEAR = -1;

    /** Whether play stops here, at the end or in a deadlock. */
    public boolean stops() {
        for (int[] moves : legal) {
            if (moves.length == 0) {
                return true;
            }
        }
        return terminal;
    }

    /** The role's score where play stops. */
    public int score(int role, int unclear) {
        return !terminal ? 0 : scores[role] == UNCLEAR ? unclear : scores[role];
    }

    static int valid(int score) {
        return score < 0 || score > Scores.BEST ? UNCLEAR : score;
    }
}
