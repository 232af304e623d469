package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.lang.Span;
import java.util.Optional;

/**
 * One place at which a symbol stands.
 *
 * @param spelled as it is written there
 * @param within the argument that it fills, if it is not a head or a condition
 */
public record Occurrence(Symbol symbol, String spelled, Span span, int arity, Use use, Optional<Argument> within) {
    /** What a clause does with a symbol. Of the uses that define a symbol, the first that it has says what it is. */
    public enum Use {
        DEFINES_RELATION,
        OFFERS_MOVE,
        SETS_FLUENT,
        /** As an argument of a fact. */
        LISTS,
        READS,
        NEGATES,
        MENTIONS;

        public boolean defines() {
            return compareTo(LISTS) <= 0;
        }
    }

    /** An argument, counted from 0, of a relation or a function. */
    public record Argument(Occurrence owner, int index) {}

    /** Whether it is a condition, or the fluent or move that one asks about. */
    public boolean isRead() {
        return use == Use.READS || use == Use.NEGATES;
    }
}
