package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Argument;
import java.util.Optional;

/** What is known for certain about a target. */
public sealed interface Outcome {
    Method method();

    /** A play shows it, and was replayed on the rule-based machine. */
    record Reached(WitnessValidator.Witness witness, Method method) implements Outcome {}

    /** No play shows it. A method that uses the solver has an argument, which the checker confirmed. */
    record Excluded(Method method, Optional<Argument> argument) implements Outcome {}
}
