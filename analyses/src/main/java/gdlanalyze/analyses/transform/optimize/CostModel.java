package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.SourceRule;
import java.util.List;
import java.util.Optional;

/** Runs rules as one kind of player does, and counts the steps. It guides the optimiser, and nothing rests on its answers. */
sealed interface CostModel permits PrologCostModel, GgpBaseCostModel {
    /** A measurement has passed its limit. */
    final class TooCostly extends RuntimeException {
        TooCostly() {
            super(null, null, false, false);
        }
    }

    /** Compares other forms of one rule with it, on the calls that it got. */
    interface Gauge {
        /** The part of the whole cost that is due to the rule, with all that it calls. */
        double share();

        /** The cost of some rules in its place, as a multiple of its own. It may stop counting at {@code most}. */
        double ratio(List<SourceRule> candidates, double most);
    }

    /** What the questions of the scenes cost. Once that passes {@code most}, the other scenes are taken to cost as much as those so far. */
    long play(List<Scene> scenes, long most);

    /** Whether the last {@link #play} left any question unfinished, so that its cost is a guess. */
    boolean hasGuessed();

    /** For a rule that the last {@link #play} has used. */
    Optional<Gauge> gauge(SourceRule rule);

    void add(SourceRule rule);

    /** Later measurements call the others in the place of a rule. */
    void replace(SourceRule rule, List<SourceRule> others);
}
