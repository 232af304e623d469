package gdlanalyze.analyses.inquiry;

import java.util.Arrays;
import java.util.Locale;

/** How sure a statement about all reachable states is. */
public enum Evidence {
    PROVED,
    /** It held in all play so far. */
    OBSERVED;

    /** For the statement that none of these happens. */
    public static Evidence that(Answer... never) {
        return Arrays.stream(never).allMatch(Answer::isNever) ? PROVED : OBSERVED;
    }

    /** For a statement that rests on both. */
    public Evidence and(Evidence other) {
        return this == PROVED ? other : this;
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
