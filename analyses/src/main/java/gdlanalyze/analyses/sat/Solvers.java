package gdlanalyze.analyses.sat;

import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;

/**
 * Gives each question a solver that holds little else. A model assigns all that a solver holds, and a decision spreads
 * through all of it, so a small question is slow in a solver that has seen a large one.
 */
public final class Solvers {
    private static final int KEPT = 4;
    private static final int SLACK = 600;

    private final Logic logic;
    private final Deque<Sat> recent = new ArrayDeque<>();

    public Solvers(Logic logic) {
        this.logic = logic;
    }

    /** A solver for the assumptions, the first of which is the question. No clause may be added to it. */
    public Sat suiting(int[] assumptions, Budget budget) {
        int most = 3 * logic.cone(assumptions).length + SLACK;
        Sat sat = recent.stream()
                .filter(one -> one.size() <= most)
                .max(Comparator.<Sat, Boolean>comparing(one -> one.holds(assumptions[0])).thenComparingInt(Sat::size))
                .orElseGet(() -> new Sat(logic, budget));
        recent.remove(sat);
        recent.addFirst(sat);
        if (recent.size() > KEPT) {
            recent.remove(recent.stream().skip(1).min(Comparator.comparingInt(Sat::size)).orElseThrow());
        }
        sat.charge(budget);
        return sat;
    }
}
