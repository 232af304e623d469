package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.datalog.budget.Stop;
import java.util.List;
import java.util.Optional;

/** What is known about a property or a claim. {@code holds} and {@code violated} are certain. */
public sealed interface Verdict {
    /** The name in reports. */
    default String id() {
        return this instanceof Decided decided ? decided.holds() ? "holds" : "violated" : "unknown";
    }

    /** It holds, or is violated, with the play that shows that where there is one, or the solver's proofs. */
    record Decided(boolean holds, Method method, Optional<WitnessValidator.Witness> witness, List<Argument> arguments)
            implements Verdict {
        public Decided(boolean holds, Method method, Optional<WitnessValidator.Witness> witness) {
            this(holds, method, witness, List.of());
        }
    }

    /** The reason says what was tried, and how far. */
    record Unknown(Stop stop) implements Verdict {
        public String reason() {
            return stop.reason();
        }
    }

    /** The play that shows it, where there is one. */
    default Optional<WitnessValidator.Witness> witness() {
        return Optional.empty();
    }
}
