package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A guessed invariant, and how far it has come. */
final class Candidate {
    /** Candidates of an earlier kind are tried first, and a lemma may rest only on candidates before it. */
    enum Kind {
        /** At most or at least one of a group of fluents. */
        GROUP,
        /** A fluent that never changes. */
        CONSTANT,

        /** A derived relation is a function. This spares the solver from rediscovering how the rules count. */
        FUNCTION,
        /** An implication between two atoms, or any other short clause. */
        CLAUSE,
        /** A clause about two fluents of one place, or of places side by side. */
        LOCAL,
        /** That a counter never gains on another. */
        LEAD,
        /** Half of a linear equation between counts. These are the costliest to prove. */
        BALANCE,
        /** A congruence, or an inequality between counts. */
        COUNTING,
        /** A group, constant or clause that play has hardly tested. */
        DOUBTFUL,
        /** Two values of different counters that exclude each other. There are very many of these. */
        PACE,
        /** What is to be proved. */
        GOAL;

        /** The last kind that is cheap to assume and seldom wrong. */
        static final Kind PLAIN = LOCAL;

        /** Whether families of this kind are assumed one at a time, since a needless one is costly. */
        boolean wakesAlone() {
            return this == GROUP || isSum();
        }

        boolean isSum() {
            return this == LEAD || this == BALANCE || this == COUNTING;
        }
    }

    static final Comparator<Candidate> PREFERENCE =
            Comparator.comparingInt(one -> one.isProved && !one.kind.isSum() ? -1 : one.kind.ordinal());

    /** Among those that a state violates: two true fluents say more than none, and a small group is the easier to prove. */
    static final Comparator<Candidate> URGENCY = Comparator.<Candidate, Boolean>comparing(
                    one -> one.constraint instanceof Constraint.AtLeastOne)
            .thenComparingInt(one -> one.constraint.literals().length);

    private static final int DOUBTFUL_FAMILIES = 1 << 23;
    private static final int UNENCODED = -1;

    final Constraint constraint;
    final Kind kind;
    final int family;
    int rank;
    /** Candidates with the same number here share a {@link NeededFamilies}. */
    int topic;
    /** How many ways to prove it have failed. */
    int attempts;
    /** Whether it is known to need more than a look at the counters themselves. */
    boolean needsMoves;
    /** The last state that a solver found in which this fails, and no guess before it. */
    Optional<long[]> violation = Optional.empty();
    /** Absent until it has been found. */
    @Nullable
    Support support;

    /** Its name in proofs; -1 until one needs it. */
    int id = -1;

    /** Whether it and all the candidates that it depends on, directly or not, have been shown. */
    boolean isProved;

    private boolean isDropped;
    private int literal = UNENCODED;

    Candidate(Constraint constraint, Kind kind, int family) {
        this.constraint = constraint;
        this.kind = kind;
        this.family = family;
        this.topic = family;
    }

    boolean isAlive() {
        return !isDropped;
    }

    void drop() {
        isDropped = true;
    }

    /** The formula for the constraint. The frame must always be the same. */
    int literal(TimeFrame now) {
        literal = literal == UNENCODED ? constraint.encode(now) : literal;
        return literal;
    }

    /** The same guess, to be tried late. */
    Candidate doubted() {
        return new Candidate(constraint, Kind.DOUBTFUL, family + DOUBTFUL_FAMILIES);
    }

    boolean isLikely() {
        return kind != Kind.DOUBTFUL && kind != Kind.PACE;
    }
}
