package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.sample.Transcript;
import gdlanalyze.datalog.lang.Struct;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * What one version did on one test play.
 *
 * @param followed how many moves of the guide were legal
 * @param goals of each role, if the play ended
 * @param view a hash of all that the players saw: their legal moves, the end and the goals
 * @param fired the positions of the rules that gave an answer
 */
record Run(Transcript transcript, Set<Fault> faults, int followed, List<List<Struct>> goals, long view, BitSet fired) {
    /** Whether it was given up as too long, though no state came back. */
    boolean isCutShort() {
        return !transcript.last().stops() && !faults.contains(Fault.of(EndlessPlay.RULE));
    }

    /** Whether play itself went wrong. */
    boolean fails() {
        for (Fault fault : faults) {
            if (!Fault.isOfDeclarations(fault.check())) {
                return true;
            }
        }
        return false;
    }
}
