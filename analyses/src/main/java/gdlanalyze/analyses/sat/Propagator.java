package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;

/**
 * The clauses of a solver and its partial assignment, with unit propagation by two watched literals. It suits circuits: most
 * clauses have two literals, and live in the watch lists alone, and a few have thousands.
 */
final class Propagator {
    /** No conflict, or no reason. Lower numbers stand for the other literal of a binary clause, and others are addresses. */
    static final int NONE = -1;

    // A clause in the arena is its size, when it was last used (0 unless learned), where to look for a watch, and its
    // literals.
    static final int HEADER = 3;
    private static final int USED = 1;
    private static final int CURSOR = 2;
    private static final int[] NO_WATCHES = {0};

    /** For each literal, 1 if true, -1 if false and 0 if open. */
    byte[] values = new byte[64];

    int[] levels = new int[32];
    int[] reasons = new int[32];
    int[] trail = new int[32];
    int assigned;
    long assignments;

    /** Starts with room for one binary clause, which {@link #reason} and {@link #propagate} fill on demand. */
    IntArrayList arena = IntArrayList.from(2, 0, 0, 0, 0);

    /** The length of the trail at each decision. */
    final IntArrayList decisions = new IntArrayList();

    // For each literal, the length in use, then pairs: a literal that would satisfy a watching clause, and that clause
    // or NONE.
    private int[][] watches = new int[64][];
    private int variables;
    private int head;

    int newVariable() {
        if (variables == levels.length) {
            levels = Arrays.copyOf(levels, 2 * variables);
            reasons = Arrays.copyOf(reasons, 2 * variables);
            trail = Arrays.copyOf(trail, 2 * variables);
            values = Arrays.copyOf(values, 4 * variables);
            watches = Arrays.copyOf(watches, 4 * variables);
        }
        watches[2 * variables] = NO_WATCHES;
        watches[2 * variables + 1] = NO_WATCHES;
        return variables++;
    }

    int variables() {
        return variables;
    }

    /** Watches the first two literals of a clause of two or more, and gives it as a reason for the first. */
    int attach(int[] literals, int size, int used) {
        int clause = size == 2 ? NONE : arena.size();
        if (size > 2) {
            arena.add(size, used, 2);
            arena.add(literals, 0, size);
        }
        watch(literals[0], literals[1], clause);
        watch(literals[1], literals[0], clause);
        return size == 2 ? -2 - literals[1] : clause;
    }

    void assign(int literal, int reason) {
        values[literal] = 1;
        values[literal ^ 1] = -1;
        levels[literal >> 1] = decisions.size();
        reasons[literal >> 1] = reason;
        trail[assigned++] = literal;
        assignments++;
    }

    /** Undoes all decisions after the first so many, and tells the order of each literal that was true. */
    void backtrack(int level, VariableOrder order) {
        if (decisions.size() > level) {
            for (int end = decisions.get(level); assigned > end; ) {
                int literal = trail[--assigned];
                values[literal] = 0;
                values[literal ^ 1] = 0;
                order.release(literal);
            }
            head = assigned;
            decisions.elementsCount = level;
        }
    }

    /** The address of the clause that forced a variable. That of a binary clause is good until the next call. */
    int reason(int variable) {
        int reason = reasons[variable];
        return reason >= 0 ? reason : binary(2 * variable, -2 - reason);
    }

    /** Notes that a learned clause took part in a conflict. */
    void touch(int clause, int time) {
        if (arena.buffer[clause + USED] > 0) {
            arena.buffer[clause + USED] = time;
        }
    }

    /** Assigns all that the clauses force, and gives the address of a false clause or {@link #NONE}. */
    int propagate() {
        while (head < assigned) {
            int conflict = visit(trail[head++] ^ 1);
            if (conflict != NONE) {
                return conflict;
            }
        }
        return NONE;
    }

    /** Drops satisfied clauses, and the learned ones that are not among the most recently used. No decision may be open. */
    int forget(int keep) {
        int[] old = arena.toArray();
        IntArrayList times = new IntArrayList();
        for (int clause = HEADER + 2; clause < old.length; clause += HEADER + old[clause]) {
            if (old[clause + USED] > 0) {
                times.add(old[clause + USED]);
            }
        }
        int oldest = times.size() <= keep ? 0 : times.sort().get(times.size() - keep);
        for (int literal = 0; literal < 2 * variables; literal++) {
            int[] list = watches[literal];
            int end = list[0];
            list[0] = 0;
            for (int at = 1; at < end; at += 2) {
                if (list[at + 1] == NONE && values[list[at]] == 0) {
                    watch(literal, list[at], NONE);
                }
            }
        }
        arena.elementsCount = HEADER + 2;
        int learned = 0;
        for (int clause = HEADER + 2; clause < old.length; clause += HEADER + old[clause]) {
            int used = old[clause + USED];
            int[] literals = Arrays.copyOfRange(old, clause + HEADER, clause + HEADER + old[clause]);
            if ((used == 0 || used >= oldest) && !isSatisfied(literals)) {
                attach(literals, literals.length, used);
                learned += used > 0 ? 1 : 0;
            }
        }
        return learned;
    }

    private boolean isSatisfied(int[] clause) {
        for (int literal : clause) {
            if (values[literal] > 0) {
                return true;
            }
        }
        return false;
    }

    /** Looks at the clauses that watch a literal that has become false. */
    private int visit(int literal) {
        int[] list = watches[literal];
        for (int at = 1; at < list[0]; at += 2) {
            int other = list[at];
            int clause = list[at + 1];
            if (values[other] > 0) {
                continue;
            }
            if (clause != NONE) {
                int[] words = arena.buffer;
                other = words[clause + HEADER] ^ words[clause + HEADER + 1] ^ literal;
                list[at] = other;
                if (values[other] > 0) {
                    continue;
                }
                words[clause + HEADER] = other;
                words[clause + HEADER + 1] = literal;
                if (watchAnother(words, clause)) {
                    list[at + 1] = list[list[0]--];
                    list[at] = list[list[0]--];
                    at -= 2;
                    continue;
                }
            }
            if (values[other] < 0) {
                return clause == NONE ? binary(other, literal) : clause;
            }
            assign(other, clause == NONE ? -2 - literal : clause);
        }
        return NONE;
    }

    /** Goes on from where the last search of this clause ended: from the start, denying a role's moves is quadratic. */
    private boolean watchAnother(int[] words, int clause) {
        int first = clause + HEADER;
        int size = words[clause];
        int at = words[clause + CURSOR];
        for (int tried = 2; tried < size; tried++) {
            int literal = words[first + at];
            if (values[literal] >= 0) {
                words[first + at] = words[first + 1];
                words[first + 1] = literal;
                words[clause + CURSOR] = at;
                watch(literal, words[first], clause);
                return true;
            }
            at = at + 1 < size ? at + 1 : 2;
        }
        return false;
    }

    private void watch(int literal, int blocker, int clause) {
        int[] list = watches[literal];
        if (list[0] + 2 >= list.length) {
            list = Arrays.copyOf(list, 2 * list.length + 3);
            watches[literal] = list;
        }
        list[++list[0]] = blocker;
        list[++list[0]] = clause;
    }

    private int binary(int first, int second) {
        arena.buffer[HEADER] = first;
        arena.buffer[HEADER + 1] = second;
        return 0;
    }
}
