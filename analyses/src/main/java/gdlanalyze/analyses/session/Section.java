package gdlanalyze.analyses.session;

/** A part of the report on a game. The errors that make a game invalid are reported whatever is asked for. */
public enum Section {
    /** The findings that the text alone shows. */
    TEXT_FINDINGS,
    /** All findings. Those of broken play come with {@link #PROPERTIES}, too. */
    FINDINGS,
    GROUNDING,
    PROPERTIES,
    TYPES,
    SIMULATION,
    STRUCTURE,
    DECOMPOSITION,
    SOLUTION,
    /** The relations, the boards and the states of each witness, for a page to draw. */
    ILLUSTRATIONS
}
