package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.target.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is known about how a game plays.
 *
 * @param outcomes the targets that were decided
 * @param occurrence absent if the game has no circuit, as is the exploration
 */
public record Verification(
        List<Claim> claims,
        StateSpace space,
        Map<Target, Outcome> outcomes,
        Optional<Occurrence> occurrence,
        Optional<Exploration> exploration) {}
