package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.check.symbolic.Argument;
import java.util.Optional;
import java.util.function.Supplier;

/** What is known about a {@link Obligation.Never}. */
public sealed interface Answer {
    /** Play has met it. */
    record Occurs() implements Answer {}

    /** It never happens: by the solver's argument, which the kernel accepted, or else by a look at every state. */
    record Never(Optional<Supplier<Argument>> argument) implements Answer {}

    /** Play has not met it in so many sampled states, and there is no proof. */
    record Open(long states) implements Answer {}

    default boolean occurs() {
        return this instanceof Occurs;
    }

    default boolean isOpen() {
        return this instanceof Open;
    }

    default boolean isNever() {
        return this instanceof Never;
    }
}
