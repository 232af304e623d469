package gdlanalyze.analyses.sat;

import java.util.Arrays;

/** The VSIDS heuristic with phase saving: a heap of variables, ordered by their part in recent conflicts. */
final class VariableOrder {
    private static final double DECAY = 0.95;
    private static final double TOO_LARGE = 1e100;

    private double[] activity = new double[32];
    private int[] phases = new int[32];
    private int[] heap = new int[32];
    // The index of each variable in the heap, or -1.
    private int[] places = new int[32];
    private int size;
    private double increment = 1;

    /** A new variable belongs to the question about to be asked, so it starts as active as one in the last conflict. */
    void add(int variable, boolean phase) {
        if (variable == heap.length) {
            activity = Arrays.copyOf(activity, 2 * variable);
            phases = Arrays.copyOf(phases, 2 * variable);
            heap = Arrays.copyOf(heap, 2 * variable);
            places = Arrays.copyOf(places, 2 * variable);
        }
        activity[variable] = increment;
        places[variable] = -1;
        release(2 * variable + (phase ? 0 : 1));
    }

    /** Offers the variable of a literal for decisions again, with that literal's value. */
    void release(int literal) {
        phases[literal >> 1] = literal;
        if (places[literal >> 1] < 0) {
            siftUp(literal >> 1, size++);
        }
    }

    /** The literal that a decision on the variable would make true. */
    int phase(int variable) {
        return phases[variable];
    }

    void bump(int variable) {
        activity[variable] += increment;
        if (places[variable] >= 0) {
            siftUp(variable, places[variable]);
        }
    }

    void decay() {
        increment /= DECAY;
        if (increment > TOO_LARGE) {
            increment /= TOO_LARGE;
            Arrays.setAll(activity, variable -> activity[variable] / TOO_LARGE);
        }
    }

    /** Takes out the most active variable. There must be one. */
    int pop() {
        int top = heap[0];
        int last = heap[--size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && activity[heap[child + 1]] > activity[heap[child]] ? 1 : 0;
            if (activity[heap[child]] <= activity[last]) {
                break;
            }
            put(heap[child], at);
            at = child;
        }
        put(last, at);
        places[top] = -1;
        return top;
    }

    private void siftUp(int variable, int from) {
        int at = from;
        for (; at > 0 && activity[heap[(at - 1) / 2]] < activity[variable]; at = (at - 1) / 2) {
            put(heap[(at - 1) / 2], at);
        }
        put(variable, at);
    }

    private void put(int variable, int at) {
        heap[at] = variable;
        places[variable] = at;
    }
}
