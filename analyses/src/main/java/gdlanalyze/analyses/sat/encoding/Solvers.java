package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.sat.Alternation;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * Gives each question a solver that holds little else. A model assigns all that a solver holds, and a decision spreads
 * through all of it, so a small question is slow in a solver that has seen a large one.
 *
 * <p>The same move in another corner of the board gives the same formula over other variables, which is solved only once.
 */
public final class Solvers {
    private static final int KEPT = 4;
    private static final int SLACK = 600;
    private static final int MAX_REMEMBERED_NODES = 6000;
    private static final long MAX_REMEMBERED_WORDS = 20_000_000;

    private final FormulaStore logic;
    private final Deque<Sat> recent = new ArrayDeque<>();
    private final Map<IntArrayList, Result> byForm = new HashMap<>();
    private final Alternation alternation = new Alternation();
    private long words;

    /** What came of some assumptions. */
    public sealed interface Result {}

    /** Those at the given places cannot all be true. */
    public record Refuted(BitSet core) implements Result {}

    /** They can. The model, if one was asked for, is good until the next question. */
    public record Satisfied(IntPredicate model) implements Result {}

    /** The solver gave up. */
    public record GaveUp() implements Result {}

    public Solvers(FormulaStore logic) {
        this.logic = logic;
    }

    /** The first assumption is the question. */
    public Result solve(int[] assumptions, boolean wantModel, long maxWork, Budget budget) {
        int[] cone = logic.cone(assumptions);
        Optional<IntArrayList> form =
                cone.length <= MAX_REMEMBERED_NODES ? logic.form(assumptions, cone) : Optional.empty();
        budget.spend(logic.takeWork());
        Optional<Result> known = form.map(byForm::get).filter(result -> result instanceof Refuted || !wantModel);
        if (known.isPresent()) {
            return known.get();
        }
        Lazy<Sat> sat = new Lazy<>(() -> suiting(assumptions[0], cone.length));
        Alternation.Result found = alternation.solve(
                assumptions,
                work -> sat.get().solve(work, budget, assumptions),
                () -> logic.diagram(assumptions, logic.cone(assumptions[0])),
                cone.length,
                maxWork,
                budget);
        SatSolver.Answer answer = found.answer();
        if (answer == SatSolver.Answer.UNKNOWN) {
            return new GaveUp();
        }
        Result result = answer == SatSolver.Answer.SATISFIABLE
                ? new Satisfied(literal -> false)
                : new Refuted(found.core().orElseGet(() -> places(sat.get().core(), assumptions)));
        if (form.isPresent() && words < MAX_REMEMBERED_WORDS) {
            words += form.get().size();
            byForm.put(form.get(), result);
        }
        return result instanceof Satisfied && wantModel
                ? new Satisfied(within(IntHashSet.from(cone), sat.get()))
                : result;
    }

    /** What earlier questions left in the solver has no bearing on this one, and gets its usual value. */
    private IntPredicate within(IntHashSet cone, Sat sat) {
        return literal -> cone.contains(Aig.node(literal)) ? sat.isTrue(literal) : logic.isUsual(literal);
    }

    private static BitSet places(IntHashSet core, int[] assumptions) {
        BitSet places = new BitSet();
        for (int at = 0; at < assumptions.length; at++) {
            places.set(at, core.remove(assumptions[at]));
        }
        return places;
    }

    private Sat suiting(int question, int nodes) {
        Sat sat = recent.stream()
                .filter(one -> one.size() <= 3 * nodes + SLACK)
                .max(Comparator.<Sat, Boolean>comparing(one -> one.holds(question))
                        .thenComparingInt(Sat::size))
                .orElseGet(() -> new Sat(logic));
        recent.remove(sat);
        recent.addFirst(sat);
        if (recent.size() > KEPT) {
            recent.remove(recent.stream()
                    .skip(1)
                    .min(Comparator.comparingInt(Sat::size))
                    .orElseThrow());
        }
        return sat;
    }
}
