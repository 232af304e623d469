package gdlanalyze.analyses.verify;

import gdlanalyze.analyses.explore.StateSpace;
import gdlanalyze.analyses.target.Target;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * All that is known about how a game plays.
 *
 * @param outcomes the targets that were decided
 * @param fluents the fluents of the ground game that were seen to hold
 * @param moves the moves of the ground game that were seen to be legal in a state that is not terminal
 */
public record Verification(
        List<Claim> claims, StateSpace space, Map<Target, Outcome> outcomes, BitSet fluents, BitSet moves) {}
