package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An equivalent game, and how it came about.
 *
 * @param gains for each reasoner that was asked for; none if the rules are kept
 */
public record Optimized(
        List<SourceRule> rules, List<Change> changes, Map<Reasoner, Gain> gains, Equivalence.Verdict equivalence) {
    /**
     * The cost of the original over that of the result, in a model of one reasoner on fresh sample states.
     *
     * @param isMeasured false if the model gave up on some question, so that the factor is a guess
     */
    public record Gain(double factor, boolean isMeasured) {}

    /** The factor for Prolog, or else for the one reasoner that was asked for. */
    public double gain() {
        return Stream.of(Reasoner.PROLOG, Reasoner.GGP_BASE)
                .flatMap(one -> Stream.ofNullable(gains.get(one)))
                .mapToDouble(Gain::factor)
                .findFirst()
                .orElse(1);
    }

    /** What a pass did to the rule at a place in the original, and why. */
    public record Change(Pass pass, Span span, String reason) {}
}
