package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Bounded model checking: asks the solver for a play of each length in turn that reaches a literal, or that loops. */
final class BoundedModelChecker {
    // Each further move adds a copy of the circuit.
    private static final long MAX_NODES = 1_500_000;

    private static final int MAX_DEPTH = 200;

    private final Circuit circuit;
    private final FormulaStore logic = new FormulaStore();
    private final Sat sat;
    private final List<TimeFrame> frames = new ArrayList<>();
    private final Map<Target, Integer> depths = new HashMap<>();

    /** Its plays start in the given state. */
    BoundedModelChecker(Circuit circuit, long[] start) {
        this.circuit = circuit;
        this.sat = new Sat(logic);
        frames.add(TimeFrame.at(logic, circuit, start));
    }

    /** No play of this many moves or fewer shows the target; -1 if that is not known of any. */
    int depth(Target target) {
        return depths.getOrDefault(target, -1);
    }

    boolean canDeepen(Target target) {
        return (depth(target) + 2L) * circuit.gates().nodes() < MAX_NODES && depth(target) < MAX_DEPTH;
    }

    /** Tries the next length for a target of one state, or of one state and the move made there. */
    Optional<Play> deepen(Target target, Obligation.Never never, Budget budget) {
        int length = depth(target) + 1;
        TimeFrame last = frame(length);
        return ask(
                        target,
                        length,
                        logic.and(last.literal(never.literal()), never.inMove() ? last.stepping() : Aig.TRUE),
                        budget)
                ? Optional.of(circuit.play(
                        frames.get(0).moves(length + (never.inMove() ? 1 : 0), sat::isTrue), OptionalInt.empty()))
                : Optional.empty();
    }

    /** Tries the next length for a play that returns to one of its states. */
    Optional<Play> deepenLoop(Budget budget) {
        int length = depth(Target.LOOP) + 1;
        int[] returns = new int[length];
        for (int start = 0; start < length; start++) {
            returns[start] = logic.variable(false);
            for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
                int then = frame(start).literal(circuit.holds(fluent));
                int again = frame(length).literal(circuit.holds(fluent));
                sat.add(Aig.not(returns[start]), Aig.not(then), again);
                sat.add(Aig.not(returns[start]), then, Aig.not(again));
            }
        }
        return ask(Target.LOOP, length, logic.or(returns), budget)
                ? Optional.of(circuit.play(
                        frames.get(0).moves(length, sat::isTrue),
                        IntStream.range(0, length)
                                .filter(i -> sat.isTrue(returns[i]))
                                .findFirst()))
                : Optional.empty();
    }

    private boolean ask(Target target, int length, int literal, Budget budget) {
        boolean found = sat.isSatisfiable(
                budget,
                IntStream.concat(Arrays.stream(frames.get(0).steps(length)), IntStream.of(literal))
                        .toArray());
        if (!found) {
            depths.put(target, length);
        }
        return found;
    }

    private TimeFrame frame(int step) {
        while (frames.size() <= step) {
            frames.add(frames.get(frames.size() - 1).next());
        }
        return frames.get(step);
    }
}
