package gdlanalyze.analyses.play.search;

/** What the player adds to plain UCT. Each can be switched off, to measure what it gives. */
public enum Aid {
    /** Exact values: of all states in a small game, of sums of impartial games, and of the endings that the tree reaches. */
    EXACT,
    /** A plan for a puzzle, found by the goal distance. */
    PLANS,
    /** Of the moves that do the same to every sub-game that matters, only one is searched. */
    SUBGAMES,
    /** Play ends as soon as proved latches fix every score. */
    LATCHES,
    /** Of the moves that a symmetry of the position maps to each other, only one is searched. */
    SYMMETRIES,
    /** The goal distance picks the move where playouts tell none from another. */
    DISTANCE,

    /** Plays that meet in a state share its node. */
    TRANSPOSITIONS,
    /** What a move gave elsewhere guides the tree (RAVE) and the playouts (MAST). */
    HISTORY,
    /** Simultaneous moves are mixed, by regret matching. */
    MIXING
}
