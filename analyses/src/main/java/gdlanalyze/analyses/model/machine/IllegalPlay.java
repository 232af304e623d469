package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A list of joint moves is not a play of the game. The message says at which move, and why. */
public final class IllegalPlay extends RuntimeException {
    private final boolean aboutTheLastMove;

    public IllegalPlay(String message) {
        this(message, false);
    }

    private IllegalPlay(String message, boolean aboutTheLastMove) {
        super(message);
        this.aboutTheLastMove = aboutTheLastMove;
    }

    /** The joint move made after the play, about which a query asks, is wrong or missing. */
    public static IllegalPlay ofLastMove(String message) {
        return new IllegalPlay(message, true);
    }

    public boolean isAboutTheLastMove() {
        return aboutTheLastMove;
    }

    /** What is wrong with a joint move in a state, in which {@code holds} says whether a ground atom is true. */
    public static Optional<String> faultOf(
            List<Struct> roles, List<Struct> joint, Predicate<Struct> holds, Spelling spelling) {
        if (joint.size() != roles.size()) {
            return Optional.of(
                    "expected one move for each of the roles " + spelling.of(roles) + ", but got " + joint.size());
        }
        if (holds.test(Keywords.atom(Keywords.TERMINAL))) {
            return Optional.of("the game is already over");
        }
        return IntStream.range(0, roles.size())
                .filter(role -> !holds.test(Keywords.atom(Keywords.LEGAL, roles.get(role), joint.get(role))))
                .mapToObj(role -> spelling.of(joint.get(role)) + " is not legal for " + spelling.of(roles.get(role)))
                .findFirst();
    }

    /** The fault of a move of the play, counted from 1. */
    public static IllegalPlay ofMove(int number, String fault) {
        return new IllegalPlay("move " + number + ": " + fault);
    }
}
