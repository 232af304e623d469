package gdlanalyze.analyses.machine;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.function.Predicate;

/** A list of joint moves is not a play of the game. The message says at which move, and why. */
public final class IllegalPlay extends RuntimeException {
    public IllegalPlay(String message) {
        super(message);
    }

    /** Checks a joint move in a state, in which {@code holds} says whether a ground atom is true. */
    public static void check(String where, List<Struct> roles, List<Struct> joint, Predicate<Struct> holds) {
        if (joint.size() != roles.size()) {
            throw new IllegalPlay(where + ": it lists " + joint.size() + " moves, but the roles are " + roles);
        }
        if (holds.test(Keywords.atom(Keywords.TERMINAL))) {
            throw new IllegalPlay(where + ": the game is already over");
        }
        for (int role = 0; role < roles.size(); role++) {
            if (!holds.test(Keywords.atom(Keywords.LEGAL, roles.get(role), joint.get(role)))) {
                throw new IllegalPlay(where + ": " + joint.get(role) + " is not legal for " + roles.get(role));
            }
        }
    }
}
