package gdlanalyze.analyses.check.compare;

import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.datalog.budget.Stop;
import java.util.List;

/** Whether two games play the same. Only {@link Unknown} is uncertain. */
public sealed interface Sameness {
    /** The name in reports. */
    default String id() {
        return this instanceof Same ? "same" : this instanceof Different ? "different" : "unknown";
    }

    record Same(Method method) implements Sameness {}

    /** The witness was replayed on the rules of both. Its last state is that of the new version. */
    record Different(Method method, WitnessValidator.Witness witness, List<Difference> differences)
            implements Sameness {}

    record Unknown(Stop stop) implements Sameness {}
}
