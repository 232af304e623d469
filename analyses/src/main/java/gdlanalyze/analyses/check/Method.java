package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.symbolic.Technique;
import java.util.Locale;

/** How a question was decided, cheapest first. */
public enum Method {
    /** Nothing decided it. */
    NONE,
    /** The game does not declare what the question is about. */
    VACUOUS,
    /** No instance of the rules allows it, in any state that the grounding covers. */
    GROUNDING,
    /** Two versions have the same rules, but for their order and the names of variables. */
    IDENTICAL,
    /** A certificate or a spec gave the play. */
    REPLAY,
    /** Seeded play met it. */
    SIMULATION,
    /** Bounded model checking found a play. */
    BOUNDED,
    INDUCTION,
    K_INDUCTION,
    RANKING,
    IC3,
    /** Breadth-first search. A play that it gives is a shortest one. */
    EXHAUSTIVE;

    static Method of(Technique technique) {
        return valueOf(technique.name());
    }

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
