package gdlanalyze.analyses.check.claim;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.datalog.gdl.spec.Claim;
import java.util.Optional;

/**
 * What is known about one claim.
 *
 * @param fault for an {@code expect} whose play is not legal: why its next move is not
 */
public record ClaimVerdict(Claim claim, Verdict verdict, Optional<String> fault) {
    public ClaimVerdict(Claim claim, Verdict verdict) {
        this(claim, verdict, Optional.empty());
    }

    public boolean isViolated() {
        return verdict instanceof Verdict.Decided decided && !decided.holds();
    }

    public Optional<WitnessValidator.Witness> witness() {
        return verdict instanceof Verdict.Decided decided ? decided.witness() : Optional.empty();
    }
}
