package gdlanalyze.analyses.check.obligation;

import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Something that a play may show. Each property of a game comes down to whether some targets can be reached. */
public record Target(Kind kind, int role) {
    public static final Target DEADLOCK = of(Kind.DEADLOCK);
    public static final Target LOOP = of(Kind.LOOP);
    public static final Target GOAL_MISSING = of(Kind.GOAL_MISSING);
    public static final Target GOAL_AMBIGUOUS = of(Kind.GOAL_AMBIGUOUS);
    public static final Target GOAL_RANGE = of(Kind.GOAL_RANGE);
    public static final Target UNDECLARED_FLUENT = of(Kind.UNDECLARED_FLUENT);
    public static final Target UNDECLARED_MOVE = of(Kind.UNDECLARED_MOVE);
    public static final Target NO_SINGLE_GOAL = of(Kind.NO_SINGLE_GOAL);
    public static final Target GOAL_FALLS = of(Kind.GOAL_FALLS);

    /** What the last state of the play is like. */
    public enum Kind {
        /** It is not terminal, and a role has no move. */
        DEADLOCK,
        /** It occurred before in the same play. */
        LOOP,
        /** It is terminal, and a player has no goal. */
        GOAL_MISSING,
        /** It is terminal, and a player has several goals. */
        GOAL_AMBIGUOUS,
        /** It is terminal, and a player has a goal that is not an integer from 0 to 100. */
        GOAL_RANGE,
        /** It has a fluent that {@code base} does not list. */
        UNDECLARED_FLUENT,
        /** It is not terminal, and has a legal move that {@code input} does not list. */
        UNDECLARED_MOVE,
        /** It is terminal, and the role has goal 100. */
        WIN,
        /** Terminal or not, a player has no goal or several. */
        NO_SINGLE_GOAL,
        /** A player's goal is lower than in the state before. */
        GOAL_FALLS,
        /** A literal is true that a question about the game is asking for. The number of the question stands for the role. */
        PROBE,
        /** The same for what a user has asked, which gets every method in full. */
        ASKED
    }

    public static Target win(int role) {
        return new Target(Kind.WIN, role);
    }

    /** The target of one in a list of obligations. */
    public static Target probe(int position) {
        return new Target(Kind.PROBE, position);
    }

    /** Every target of a game. */
    public static List<Target> all(Game game) {
        List<Target> targets = new ArrayList<>();
        for (Kind kind : Kind.values()) {
            if (kind != Kind.WIN && kind != Kind.PROBE && kind != Kind.ASKED) {
                targets.add(of(kind));
            }
        }
        IntStream.range(0, game.roles().size()).filter(game::isPlayer).forEach(role -> targets.add(win(role)));
        return targets;
    }

    /** Its name in a certificate, such as {@code goal-missing} or {@code win white}. */
    public String id(Game game) {
        return kind.name().toLowerCase(Locale.ROOT).replace('_', '-')
                + (kind == Kind.WIN ? " " + game.roles().get(role) : "");
    }

    private static Target of(Kind kind) {
        return new Target(kind, -1);
    }
}
