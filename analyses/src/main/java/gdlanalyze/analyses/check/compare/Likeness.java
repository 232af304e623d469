package gdlanalyze.analyses.check.compare;

/** In what two games must agree, after every sequence of joint moves that is legal in both. */
public enum Likeness {
    /** The ending, the legal moves while play goes on, the goals once it has ended, and the percepts. */
    PLAY,
    /** The fluents too, and the goals in every state. */
    STATES
}
