package gdlanalyze.analyses.session;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.datalog.gdl.spec.Claim;
import java.util.List;

/**
 * What was found out about a spec. Its findings are among those of the game, with lines that are counted on from the game's last.
 *
 * @param claims none if the spec is not valid, or if only its text was checked
 * @param isGoal whether it is no file, but the goal that {@code reach} was given
 */
public record SpecReport(SpecFile file, int linesBefore, List<Result> claims, boolean isGoal) {
    /**
     * The verdict on one claim.
     *
     * @param line in the spec
     * @param values those of the body's variables at the end of a witness; it may be empty
     */
    public record Result(Claim.Kind kind, String name, String spelled, int line, Verdict verdict, String values) {
        /** Such as {@code never wall-vanishes}. */
        public String title() {
            return kind.id() + " " + spelled;
        }
    }
}
