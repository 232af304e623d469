package gdlanalyze.analyses.sat;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.logicng.solvers.datastructures.MSClause;

/** The clauses to look at when one literal becomes true, in flat arrays. */
final class Watches {
    private static final int[] NO_LITERALS = {};
    private static final MSClause[] NO_CLAUSES = {};

    /** For each clause of two literals, the one that this literal forces. */
    int[] forced = NO_LITERALS;

    /** Those clauses with the forced literal first, as the solver wants a reason. Each is made when first needed. */
    @Nullable
    MSClause[] reasons = NO_CLAUSES;

    int pairs;

    /** For each longer clause, a literal of it that is likely to be true, which saves reading the clause. */
    int[] blockers = NO_LITERALS;

    MSClause[] clauses = NO_CLAUSES;
    int size;

    void addPair(int other) {
        if (pairs == forced.length) {
            forced = Arrays.copyOf(forced, 2 * pairs + 2);
            reasons = Arrays.copyOf(reasons, forced.length);
        }
        forced[pairs++] = other;
    }

    void add(MSClause clause, int blocker) {
        if (size == blockers.length) {
            blockers = Arrays.copyOf(blockers, 2 * size + 2);
            clauses = Arrays.copyOf(clauses, blockers.length);
        }
        blockers[size] = blocker;
        clauses[size++] = clause;
    }

    void remove(MSClause clause) {
        removeAt(Arrays.asList(clauses).subList(0, size).indexOf(clause));
    }

    void removeAt(int index) {
        size--;
        clauses[index] = clauses[size];
        blockers[index] = blockers[size];
    }
}
