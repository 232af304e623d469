package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import java.util.List;

/**
 * An equivalent game, and how it came about.
 *
 * @param gain the cost of the original over that of the result, in steps of a Prolog-like player on fresh sample states
 */
public record Optimized(List<SourceRule> rules, List<Change> changes, double gain, Equivalence.Verdict equivalence) {
    /** What a pass did to the rule at a place in the original, and why. */
    public record Change(Pass pass, Span span, String reason) {}
}
