package gdlanalyze.analyses.verify;

import java.util.Locale;

/** How a question was decided, cheapest first. */
public enum Method {
    /** Nothing decided it. */
    NONE,
    /** The game does not declare what the question is about. */
    VACUOUS,
    /** No instance of the rules allows it, in any state that the grounding covers. */
    GROUNDING,
    /** Seeded play met it. */
    SIMULATION,
    /** Breadth-first search. A play that it gives is a shortest one. */
    EXHAUSTIVE;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
