package gdlanalyze.analyses.check.symbolic;

/** The methods that use the SAT solver, in the order they are tried. */
public enum Technique {
    /** The target is excluded by guessed invariants that are inductive together with that claim. */
    INDUCTION,
    /** It cannot follow a few states that do not show it. */
    K_INDUCTION,
    /** A ranking shows that every play ends. */
    RANKING,
    /** IC3 learned the clauses that induction lacked, or found a play. */
    IC3,
    /** Bounded model checking found a play. */
    BOUNDED;

    /** Whether it usually ends soon, one way or the other. */
    public boolean isQuick() {
        return this == INDUCTION || this == RANKING;
    }
}
