package gdlanalyze.analyses.infer.types;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;

/** One argument, counted from 0, of a relation or of a function. */
public record Slot(boolean ofRelation, Signature owner, int index) {
    /** Where roles stand. */
    public static final Slot ROLE = new Slot(true, Keywords.DOES, 0);
    /** Where moves stand. */
    public static final Slot MOVE = new Slot(true, Keywords.DOES, 1);
    /** Where fluents stand. */
    public static final Slot FLUENT = new Slot(true, Keywords.TRUE, 0);

    public static Slot ofFunction(Signature owner, int index) {
        return new Slot(false, owner, index);
    }

    // Written out because the generated methods link slowly.
    @Override
    public boolean equals(Object other) {
        return other instanceof Slot that
                && ofRelation == that.ofRelation
                && index == that.index
                && owner.equals(that.owner);
    }

    @Override
    public int hashCode() {
        return (owner.hashCode() * 31 + index) * 2 + (ofRelation ? 1 : 0);
    }

    /** The keywords that are about the same thing share their slots. */
    public static Slot ofRelation(Signature owner, int index) {
        if (owner.equals(Keywords.INIT) || owner.equals(Keywords.NEXT) || owner.equals(Keywords.BASE)) {
            return FLUENT;
        }
        if (owner.equals(Keywords.LEGAL) || owner.equals(Keywords.INPUT)) {
            return index == 0 ? ROLE : MOVE;
        }
        return index == 0 && (owner.equals(Keywords.GOAL) || owner.equals(Keywords.SEES) || owner.equals(Keywords.ROLE))
                ? ROLE
                : new Slot(true, owner, index);
    }
}
