package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.lint.edit.Clues;
import gdlanalyze.analyses.lint.edit.Edit;
import java.util.BitSet;
import java.util.Set;

/**
 * What came of playing an edited game.
 *
 * @param clues those of the text and those of play
 * @param cured the positions of the symptoms that it no longer shows
 * @param faults all that went wrong, as far as it was played
 * @param randomPlays how many random plays it has been through
 * @param soundPlays how many of the test plays were sound before
 * @param keptPlays how many of those the players cannot tell from before
 * @param view a hash of what the players saw in the random plays
 * @param guidesPassed how many of the guided plays it has been through
 */
public record Trial(
        Edit edit,
        String text,
        Clues clues,
        BitSet cured,
        Set<Fault> faults,
        int randomPlays,
        int soundPlays,
        int keptPlays,
        long view,
        int guidesPassed) {
    /** Whether no test play went wrong, but perhaps for its declarations. */
    public boolean playsWell() {
        return faults.stream().allMatch(fault -> Fault.isOfDeclarations(fault.check()));
    }
}
