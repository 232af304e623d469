package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;

/** Learns a clause from a conflict at its first unique implication point, and finds the assumptions behind a failure. */
final class ConflictAnalysis {
    private static final int MAX_DEPTH = 200;
    private static final byte IMPLIED = 1;
    private static final byte NEEDED = 2;

    private final Propagator state;
    private final VariableOrder order;
    private final IntArrayList learned = new IntArrayList();
    private final IntArrayList marked = new IntArrayList();
    private byte[] marks = {};

    ConflictAnalysis(Propagator state, VariableOrder order) {
        this.state = state;
        this.order = order;
    }

    /** The clause, good until the next call. Its first literal is of the current level, and its second of the next highest. */
    IntArrayList learn(int conflict, int time) {
        clearMarks();
        learned.elementsCount = 0;
        learned.add(0);
        int open = 0;
        int at = state.assigned;
        int pivot = -1;
        for (int clause = conflict; ; clause = state.reason(pivot)) {
            state.touch(clause, time);
            int[] words = state.arena.buffer;
            for (int i = clause + Propagator.HEADER; i < clause + Propagator.HEADER + words[clause]; i++) {
                int variable = words[i] >> 1;
                if (marks[variable] == 0 && state.levels[variable] > 0) {
                    mark(variable, IMPLIED);
                    order.bump(variable);
                    if (state.levels[variable] == state.decisions.size()) {
                        open++;
                    } else {
                        learned.add(words[i]);
                    }
                }
            }
            do {
                pivot = state.trail[--at] >> 1;
            } while (marks[pivot] == 0);
            if (--open == 0) {
                break;
            }
        }
        learned.set(0, state.trail[at] ^ 1);
        minimise();
        order.decay();
        return learned;
    }

    /** An assumption that is false, with the earlier ones that make it so. All decisions so far must be assumptions. */
    IntHashSet core(int assumption) {
        clearMarks();
        IntHashSet core = IntHashSet.from(assumption);
        mark(assumption >> 1, IMPLIED);
        for (int at = state.assigned - 1; at >= 0 && state.levels[state.trail[at] >> 1] > 0; at--) {
            int variable = state.trail[at] >> 1;
            if (marks[variable] != 0 && state.reasons[variable] == Propagator.NONE) {
                core.add(state.trail[at]);
            } else if (marks[variable] != 0) {
                int clause = state.reason(variable);
                for (int i = 0; i < state.arena.get(clause); i++) {
                    mark(state.arena.get(clause + Propagator.HEADER + i) >> 1, IMPLIED);
                }
            }
        }
        return core;
    }

    /** Drops the literals that the others imply, and puts the one of the highest level second. */
    private void minimise() {
        int[] literals = learned.buffer;
        long levels = 0;
        for (int i = 1; i < learned.size(); i++) {
            levels |= 1L << state.levels[literals[i] >> 1];
        }
        int size = 1;
        for (int i = 1; i < learned.size(); i++) {
            int literal = literals[i];
            if (!isImplied(literal >> 1, levels, 0)) {
                boolean highest = size > 1 && state.levels[literal >> 1] > state.levels[literals[1] >> 1];
                literals[size++] = highest ? literals[1] : literal;
                literals[1] = highest ? literal : literals[1];
            }
        }
        learned.elementsCount = size;
    }

    /** {@code levels} has a bit for each level in the clause, modulo 64. A variable of another level cannot be implied. */
    private boolean isImplied(int variable, long levels, int depth) {
        if (state.reasons[variable] == Propagator.NONE
                || (levels >>> state.levels[variable] & 1) == 0
                || depth > MAX_DEPTH) {
            return false;
        }
        int clause = state.reason(variable);
        int[] words = state.arena.buffer;
        for (int i = clause + Propagator.HEADER + 1; i < clause + Propagator.HEADER + words[clause]; i++) {
            int other = words[i] >> 1;
            if (marks[other] == 0 && state.levels[other] > 0) {
                mark(other, isImplied(other, levels, depth + 1) ? IMPLIED : NEEDED);
            }
            if (marks[other] == NEEDED) {
                return false;
            }
        }
        return true;
    }

    private void mark(int variable, byte mark) {
        marks[variable] = mark;
        marked.add(variable);
    }

    private void clearMarks() {
        while (!marked.isEmpty()) {
            marks[marked.removeLast()] = 0;
        }
        if (marks.length < state.variables()) {
            marks = new byte[2 * state.variables()];
        }
    }
}
