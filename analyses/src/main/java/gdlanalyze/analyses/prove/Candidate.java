package gdlanalyze.analyses.prove;

import gdlanalyze.analyses.certify.Constraint;
import gdlanalyze.analyses.certify.Lemma;
import java.util.Comparator;
import java.util.List;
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
        /** Half of a linear equation between counts. These are the costliest to prove. */
        BALANCE,
        /** Two values of different counters that exclude each other. There are very many of these. */
        PACE,
        /** What is to be proved. */
        GOAL
    }

    /** A dormant candidate is not in the solver until some state that the solver proposes violates one of its family. */
    enum Status {
        DORMANT,
        ASSUMED,
        DROPPED
    }

    static final Comparator<Candidate> PREFERENCE =
            Comparator.comparingInt(one -> one.isProved && one.kind != Kind.BALANCE ? -1 : one.kind.ordinal());

    /** A candidate that was asked for, not guessed. It wakes alone. */
    static final int NO_FAMILY = -1;

    final Constraint constraint;
    final Kind kind;
    final int family;
    Status status = Status.DORMANT;
    int rank;
    /** The solver's literal for the constraint in the first frame, once it is assumed. */
    int literal;
    /** The candidates from which it follows, if that has been found. */
    @Nullable
    List<Candidate> support;
    /** Present if it follows from them in the same state, and not after a move. */
    @Nullable
    Lemma lemma;
    /** Whether all that it rests on, directly or not, has its support. */
    boolean isProved;

    Candidate(Constraint constraint, Kind kind, int family) {
        this.constraint = constraint;
        this.kind = kind;
        this.family = family;
    }
}
