package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.obligation.Obligation;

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

    /** Whether it applies to this kind of obligation. */
    boolean suits(Obligation obligation) {
        return switch (this) {
            case INDUCTION -> !(obligation instanceof Obligation.Ends);
            case K_INDUCTION -> obligation instanceof Obligation.Never never && !never.inMove();
            case RANKING -> obligation instanceof Obligation.Ends;
            case IC3 -> obligation instanceof Obligation.Never;
            case BOUNDED -> !(obligation instanceof Obligation.NoChange);
        };
    }
}
