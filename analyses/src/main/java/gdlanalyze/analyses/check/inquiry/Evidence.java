package gdlanalyze.analyses.check.inquiry;

import java.util.Arrays;

/** How sure a statement about all reachable states is. */
public sealed interface Evidence {

    /** It holds. */
    record Proved() implements Evidence {}

    /** It held in so many sampled states, which need not all differ. */
    record Observed(long states) implements Evidence {}

    static Evidence proved() {
        return new Proved();
    }

    /** For the statement that none of these happens. */
    static Evidence that(Answer... never) {
        return Arrays.stream(never)
                .map(answer -> answer.isNever()
                        ? proved()
                        : new Observed(answer instanceof Answer.Open open ? open.states() : 0))
                .reduce(proved(), Evidence::and);
    }

    /** For a statement that rests on both. */
    default Evidence and(Evidence other) {
        return this instanceof Observed own && !(other instanceof Observed theirs && theirs.states() < own.states())
                ? this
                : other;
    }

    default boolean isProved() {
        return this instanceof Proved;
    }

    default String id() {
        return isProved() ? "proved" : "observed";
    }
}
