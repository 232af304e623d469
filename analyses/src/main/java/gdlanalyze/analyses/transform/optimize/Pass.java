package gdlanalyze.analyses.transform.optimize;

import java.util.Locale;

/** The steps of the optimiser, in their order. Each can be switched off. */
public enum Pass {
    /** Lists derived relations that are the same in every state, and puts known values in place of variables. */
    STATIC,
    /** Merges variables that a function forces to be equal. */
    MERGE,
    /** Removes rules and conditions that never apply or always hold, and rules that another subsumes. */
    PRUNE,
    /** Puts the rules of a helper relation, or the rows of a small table, in the place of a call. */
    UNFOLD,
    /** Moves conditions that share no variable with the rest into a rule that is tried only once. */
    SPLIT,
    /** Moves conditions into a rule whose answers a player can remember, and makes one test of several. */
    FOLD,
    /** Orders the conditions by what they cost in sampled states. */
    ORDER;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
