package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.lang.Struct;
import java.util.HashMap;
import java.util.Map;

/** What the calls of each pattern gave and cost, in the latest run of the cost model that made such a call. */
final class Observed {
    private record Tally(double calls, double work, double answers) {
        Tally plus(Tally other) {
            return new Tally(calls + other.calls, work + other.work, answers + other.answers);
        }
    }

    private final Map<Struct, Tally> earlier = new HashMap<>();
    private final Map<Struct, Tally> running = new HashMap<>();

    void note(Struct pattern, long work, long answers) {
        running.merge(pattern, new Tally(1, work, answers), Tally::plus);
    }

    void endRun() {
        earlier.putAll(running);
        running.clear();
    }

    /** The prediction counts as one more call, so that what was seen seldom is not taken for the rule. */
    Planner.Estimate correct(Struct pattern, Planner.Estimate predicted) {
        Tally seen = earlier.get(pattern);
        return seen == null
                ? predicted
                : new Planner.Estimate(
                        seen.work() / seen.calls(),
                        (seen.answers() + Math.min(1, predicted.answers())) / (seen.calls() + 1));
    }
}
