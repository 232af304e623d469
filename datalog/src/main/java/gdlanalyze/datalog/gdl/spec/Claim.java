package gdlanalyze.datalog.gdl.spec;

import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * The rules of a spec that have one head, such as {@code (never wall-vanishes)}.
 *
 * @param name in lower case
 * @param spelled the name as it was written
 * @param span that of its first rule
 * @param atom stands for the head, and is true when the body of one of the rules is
 * @param moves the play of an {@code expect}, as it was written
 */
public record Claim(Kind kind, String name, String spelled, Span span, Struct atom, List<Struct> moves) {
    /** What is claimed of the body. */
    public enum Kind {
        /** It is true in no reachable state. */
        NEVER,
        /** It is true in one. */
        SOMETIMES,
        /** Every play that ends passes a state in which it is true. */
        INEVITABLE,
        /** It is true after some given moves. */
        EXPECT;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether the body speaks of a joint move, and not of a state alone. */
    public boolean isAboutAMove(Game game) {
        return !Collections.disjoint(
                game.graph().below(List.of(atom.signature())), List.of(Keywords.DOES, Keywords.NEXT, Keywords.SEES));
    }
}
