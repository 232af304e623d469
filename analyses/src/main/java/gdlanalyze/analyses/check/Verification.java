package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.abstraction.AbstractProver;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.kernel.Proof;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that is known about how a game plays.
 *
 * @param outcomes the targets that were decided
 * @param proofs those that the kernel accepted, in that order
 * @param abstractProofs the same about abstractions of the game
 * @param occurrence absent if the game has no circuit, as is the exploration
 */
public record Verification(
        List<PropertyVerdict> verdicts,
        StateSpace space,
        Map<Target, Outcome> outcomes,
        Map<Target, Proof> proofs,
        List<AbstractProver.Exclusion> abstractProofs,
        Optional<Occurrence> occurrence,
        Optional<Exploration> exploration) {
    /** With more known about what occurs. */
    public Verification with(Optional<Occurrence> better) {
        return new Verification(verdicts, space, outcomes, proofs, abstractProofs, better, exploration);
    }
}
