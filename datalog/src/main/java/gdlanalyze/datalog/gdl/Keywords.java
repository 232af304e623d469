package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.List;
import java.util.Optional;

/** The relations to which GDL gives a meaning. */
public final class Keywords {
    public static final Signature ROLE = new Signature("role", 1);
    public static final Signature INIT = new Signature("init", 1);
    public static final Signature TRUE = new Signature("true", 1);
    public static final Signature NEXT = new Signature("next", 1);
    public static final Signature LEGAL = new Signature("legal", 2);
    public static final Signature DOES = new Signature("does", 2);
    public static final Signature GOAL = new Signature("goal", 2);
    public static final Signature TERMINAL = new Signature("terminal", 0);
    public static final Signature BASE = new Signature("base", 1);
    public static final Signature INPUT = new Signature("input", 2);
    public static final Signature SEES = new Signature("sees", 2);

    /** The relations that decide how the game is played. */
    public static final List<Signature> PLAY = List.of(ROLE, INIT, NEXT, LEGAL, GOAL, TERMINAL);

    public static final List<Signature> ALL =
            List.of(ROLE, INIT, TRUE, NEXT, LEGAL, DOES, GOAL, TERMINAL, BASE, INPUT, SEES);

    /** The role of chance in GDL-II. It must have moves, but needs no goal. */
    public static final Struct RANDOM = Struct.of("random");

    private Keywords() {}

    /** The keyword with that name, whatever arity it was used with. */
    public static Optional<Signature> named(String name) {
        for (Signature keyword : ALL) {
            if (keyword.name().equals(name)) {
                return Optional.of(keyword);
            }
        }
        return Optional.empty();
    }

    /** An atom of a keyword. */
    public static Struct atom(Signature keyword, Term... args) {
        return Struct.of(keyword.name(), args);
    }
}
