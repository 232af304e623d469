package gdlanalyze.analyses.lint.cause;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.lint.rules.play.Deadlock;
import gdlanalyze.analyses.lint.rules.play.EndlessPlay;
import gdlanalyze.analyses.lint.rules.play.GoalAmbiguous;
import gdlanalyze.analyses.lint.rules.play.GoalMissing;
import gdlanalyze.analyses.lint.rules.play.GoalRange;
import gdlanalyze.analyses.lint.rules.play.UndeclaredFluent;
import gdlanalyze.analyses.lint.rules.play.UndeclaredMove;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.spec.Claim;
import gdlanalyze.datalog.lang.Struct;
import java.util.Map;
import java.util.Optional;

/**
 * Something that a single play can show to be wrong.
 *
 * @param claim the atom of the claim that is broken, if it is one
 */
public record Fault(Check check, Optional<Struct> claim) {
    /** The lint rule of each target that is an error. */
    static final Map<Target, Check> CHECKS = Map.of(
            Target.DEADLOCK, Deadlock.RULE,
            Target.LOOP, EndlessPlay.RULE,
            Target.GOAL_MISSING, GoalMissing.RULE,
            Target.GOAL_AMBIGUOUS, GoalAmbiguous.RULE,
            Target.GOAL_RANGE, GoalRange.RULE,
            Target.UNDECLARED_FLUENT, UndeclaredFluent.RULE,
            Target.UNDECLARED_MOVE, UndeclaredMove.RULE);

    static Fault of(Check check) {
        return new Fault(check, Optional.empty());
    }

    static Fault of(Claim claim) {
        return new Fault(BrokenClaim.RULE, Optional.of(claim.atom()));
    }

    /** Whether a rule is about {@code base} or {@code input}, on which play does not depend. */
    public static boolean isOfDeclarations(Check check) {
        return check.equals(UndeclaredFluent.RULE) || check.equals(UndeclaredMove.RULE);
    }

    // Written out because the generated methods link slowly.
    @Override
    public boolean equals(Object other) {
        return other instanceof Fault that && check.equals(that.check) && claim.equals(that.claim);
    }

    @Override
    public int hashCode() {
        return check.hashCode() * 31 + claim.hashCode();
    }
}
