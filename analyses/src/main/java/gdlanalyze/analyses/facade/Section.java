package gdlanalyze.analyses.facade;

/** A part of the report on a game. The errors that make a game invalid are reported whatever is asked for. */
public enum Section {
    /** The findings that need no play as evidence. Those that do come with {@link #PROPERTIES}, too. */
    FINDINGS,
    GROUNDING,
    PROPERTIES,
    TYPES,
    SIMULATION
}
