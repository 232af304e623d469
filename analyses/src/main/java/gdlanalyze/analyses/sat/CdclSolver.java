package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Conflict-driven clause learning, with Luby restarts and assumptions as the first decisions. It belongs to one thread. */
public final class CdclSolver implements SatSolver {
    // The work of each step, in the units of a budget.
    private static final int ASSIGNMENT_COST = 90;
    private static final int CONFLICT_COST = 8000;
    private static final int LITERAL_COST = 100;
    private static final int CALL_COST = 1000;
    // Decisions left to the variable order before the solver must take a suggested case split.
    private static final int FREE_DECISIONS = 6;
    private static final int RESTART_UNIT = 100;
    private static final int FIRST_LEARNED_LIMIT = 4000;

    private final Propagator state = new Propagator();
    private final VariableOrder order = new VariableOrder();
    private final ConflictAnalysis analysis = new ConflictAnalysis(state, order);
    private final List<int[]> splits = new ArrayList<>();
    private final IntArrayList cursors = new IntArrayList();
    private boolean consistent = true;
    private byte[] model = {};
    private IntHashSet core = new IntHashSet();
    private int conflicts;
    private int learned;
    private int learnedLimit = FIRST_LEARNED_LIMIT;
    private long unpaid;

    @Override
    public int newVariable(boolean phase) {
        unpaid += 3 * LITERAL_COST;
        int variable = state.newVariable();
        order.add(variable, phase);
        return 2 * variable;
    }

    @Override
    public void add(int... clause) {
        unpaid += (long) LITERAL_COST * clause.length;
        int[] open = clause.clone();
        Arrays.sort(open);
        int size = 0;
        for (int literal : open) {
            if (state.values[literal] > 0 || (size > 0 && open[size - 1] == (literal ^ 1))) {
                return;
            }
            if (state.values[literal] == 0 && (size == 0 || open[size - 1] != literal)) {
                open[size++] = literal;
            }
        }
        if (size > 1) {
            state.attach(open, size, 0);
        } else if (size == 1) {
            state.assign(open[0], Propagator.NONE);
        }
        consistent &= size > 0 && state.propagate() == Propagator.NONE;
    }

    @Override
    public void branchOn(int[] literals) {
        splits.add(literals);
        cursors.add(0);
    }

    @Override
    public Answer solve(int[] assumptions, long maxWork, Budget budget) {
        unpaid += CALL_COST;
        core = new IntHashSet();
        pay(budget);
        try {
            return consistent ? search(assumptions, maxWork, budget) : Answer.UNSATISFIABLE;
        } finally {
            state.backtrack(0, order);
        }
    }

    @Override
    public boolean value(int literal) {
        return literal < model.length ? model[literal] > 0 : order.phase(literal >> 1) == literal;
    }

    @Override
    public boolean failed(int assumption) {
        return core.contains(assumption);
    }

    private Answer search(int[] assumptions, long maxWork, Budget budget) {
        long allowed = maxWork;
        int restarts = 0;
        int untilRestart = RESTART_UNIT;
        while (true) {
            int conflict = state.propagate();
            int level = state.decisions.size();
            if (conflict != Propagator.NONE) {
                consistent = level > 0;
                if (!consistent) {
                    return Answer.UNSATISFIABLE;
                }
                learnFrom(conflict);
                untilRestart--;
                allowed -= pay(budget);
            } else if (allowed < 0) {
                return Answer.UNKNOWN;
            } else if (learned > learnedLimit) {
                state.backtrack(0, order);
                learned = state.forget(learnedLimit / 2);
                learnedLimit = Math.max(learnedLimit, learned) * 21 / 20;
            } else if (untilRestart <= 0) {
                untilRestart = RESTART_UNIT * luby(++restarts + 1);
                state.backtrack(assumptions.length, order);
            } else if (level < assumptions.length) {
                if (state.values[assumptions[level]] < 0) {
                    core = analysis.core(assumptions[level]);
                    return Answer.UNSATISFIABLE;
                }
                decide(assumptions[level]);
            } else if (state.assigned == state.variables()) {
                model = Arrays.copyOf(state.values, 2 * state.variables());
                return Answer.SATISFIABLE;
            } else {
                decide(nextDecision(level - assumptions.length >= FREE_DECISIONS));
            }
        }
    }

    private void learnFrom(int conflict) {
        unpaid += CONFLICT_COST;
        IntArrayList clause = analysis.learn(conflict, ++conflicts);
        boolean unit = clause.size() == 1;
        state.backtrack(unit ? 0 : state.levels[clause.get(1) >> 1], order);
        state.assign(clause.get(0), unit ? Propagator.NONE : state.attach(clause.buffer, clause.size(), conflicts));
        learned += clause.size() > 2 ? 1 : 0;
    }

    /** An assumption that is true already gets a level with nothing in it. */
    private void decide(int literal) {
        state.decisions.add(state.assigned);
        if (state.values[literal] == 0) {
            state.assign(literal, Propagator.NONE);
        }
    }

    /** Making one move decides nearly everything else, while reaching it by denying the others costs a descent for each. */
    private int nextDecision(boolean split) {
        for (int s = 0; split && s < splits.size(); s++) {
            int[] literals = splits.get(s);
            // The cursor stays on the literal that is true, so a split that is made is passed over at once.
            for (int tried = 0; tried < literals.length && state.values[literals[cursors.get(s)]] < 0; tried++) {
                cursors.set(s, (cursors.get(s) + 1) % literals.length);
            }
            if (state.values[literals[cursors.get(s)]] == 0) {
                return literals[cursors.get(s)];
            }
        }
        int literal;
        do {
            literal = order.phase(order.pop());
        } while (state.values[literal] != 0);
        return literal;
    }

    private long pay(Budget budget) {
        long work = unpaid + ASSIGNMENT_COST * state.assignments;
        unpaid = 0;
        state.assignments = 0;
        budget.spend(work);
        return work;
    }

    /** The sequence 1, 1, 2, 1, 1, 2, 4 and so on, counted from 1. */
    private static int luby(int index) {
        int power = Integer.highestOneBit(index);
        return index == 2 * power - 1 ? power : luby(index - power + 1);
    }
}
