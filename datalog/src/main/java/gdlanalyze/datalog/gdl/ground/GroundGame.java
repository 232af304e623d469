package gdlanalyze.datalog.gdl.ground;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.List;
import java.util.Map;

/**
 * A game without variables. Atoms that are true in every state, or in none, are gone from its rules.
 *
 * <p>Atom {@link #TRUE} and atom {@link #FALSE} stand in for them where a keyword is constant. Then come the fluents, then
 * the moves, then the derived atoms. The rules are stratified, but may have positive cycles.
 *
 * @param fluents the fluents that may change; each reachable fluent is here or in {@code constantFluents}
 * @param constantFluents the fluents that hold in every reachable state
 * @param moves the moves that may be legal, by role and then in the order of terms
 * @param watched the atom for each instance of the game's watched relations that may hold
 * @param firings when each rule on which play depends fires
 */
public record GroundGame(
        int roles,
        List<Fluent> fluents,
        List<Struct> constantFluents,
        List<Move> moves,
        List<Goal> goals,
        int terminal,
        Map<Struct, Integer> watched,
        GroundRules rules,
        Firings firings,
        AtomNames names) {

    public static final int FALSE = 0;
    public static final int TRUE = 1;
    public static final int FIRST_FLUENT = 2;

    /** A fluent, and the atom that says whether it holds in the next state. */
    public record Fluent(Struct term, boolean initial, int next) {}

    /** A move of a role, and the atom that says whether it is legal. */
    public record Move(int role, Struct term, int legal) {}

    /** A value that a role may get, and the atom that says whether it does. */
    public record Goal(int role, Struct value, int atom) {}

    /** The atom that says whether a fluent holds now. */
    public int fluentAtom(int fluent) {
        return FIRST_FLUENT + fluent;
    }

    /** The atom that says whether a move is made. */
    public int moveAtom(int move) {
        return FIRST_FLUENT + fluents.size() + move;
    }

    /** The atoms from this one on are derived. */
    public int firstDerived() {
        return moveAtom(moves.size());
    }

    /** The number of rules, leaving out the one that makes {@link #TRUE} true. */
    public int ruleCount() {
        return rules.count() - 1;
    }
}
