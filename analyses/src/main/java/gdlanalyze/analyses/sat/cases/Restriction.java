package gdlanalyze.analyses.sat.cases;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Step;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Events that a move must show, for questions about only some moves. It remembers what they come to in each case. */
public final class Restriction {
    private final @Nullable Restriction earlier;
    private final Event event;
    private final Map<MoveTable, int[]> formulas = new HashMap<>();
    private final Map<Turn, List<Integer>> roles = new HashMap<>();

    /** Allows every move. */
    public Restriction() {
        this(null, Event.ANY);
    }

    private Restriction(@Nullable Restriction earlier, Event event) {
        this.earlier = earlier;
        this.event = event;
    }

    public Restriction and(Event more) {
        return new Restriction(this, more);
    }

    boolean readsFluentsOnly(Circuit circuit) {
        return event.readsFluentsOnly(circuit) && (earlier == null || earlier.readsFluentsOnly(circuit));
    }

    /** The {@link Turn#movers} of the earliest event that has any. */
    List<Integer> movers(Turn turn) {
        return roles.computeIfAbsent(turn, unused -> {
            List<Integer> before = earlier == null ? List.of() : earlier.movers(turn);
            return before.isEmpty() ? turn.movers(event) : before;
        });
    }

    int in(Step step) {
        return earlier == null ? Aig.TRUE : step.logic().and(earlier.in(step), event.in(step));
    }

    /** The formula for each row of the table. */
    int[] in(MoveTable table, Budget budget) {
        int[] known = formulas.get(table);
        if (known != null) {
            return known;
        }
        int[] values = new int[table.rows()];
        Arrays.fill(values, Aig.TRUE);
        if (earlier != null) {
            FormulaStore logic = table.logic();
            int[] before = earlier.in(table, budget);
            BitSet touching = table.touching(event.reads());
            int untouched = event.in(table.untouched());
            for (int row = 0; row < values.length; row++) {
                values[row] = before[row] == Aig.FALSE
                        ? Aig.FALSE
                        : logic.and(before[row], touching.get(row) ? event.in(table.step(row)) : untouched);
                budget.spend(logic.takeWork() + (touching.get(row) ? 3L * event.reads().length : 5));
            }
        }
        formulas.put(table, values);
        return values;
    }
}
