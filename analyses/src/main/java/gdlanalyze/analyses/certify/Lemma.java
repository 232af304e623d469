package gdlanalyze.analyses.certify;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Logic;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A constraint that follows from others in the same state.
 *
 * @param cuts nodes below which the proof does not look; none if it needs the whole circuit
 */
public record Lemma(Constraint constraint, int[] cuts) {
    /**
     * Tries to derive a constraint in a small solver of its own, in which the cut nodes are free. That allows more states,
     * so any cut is safe, and a good one makes a step of a long chain of rules as easy as the first.
     *
     * @param premises the constraints that may be assumed about a node
     * @return the premises used, if it follows
     */
    public static Optional<List<Constraint>> derive(
            Circuit circuit,
            Constraint goal,
            IntPredicate isCut,
            IntFunction<Stream<Constraint>> premises,
            long maxWork,
            Budget budget) {
        budget.spend(circuit.gates().nodes());
        Logic logic = new Logic();
Sat sat = new Sat(logic, budget);
        IntArrayList free = new IntArrayList();
        Frame frame = Frame.cut(logic, circuit, isCut, free::add);
        IntArrayList assumptions = IntArrayList.from(Gates.not(goal.encode(frame)));
        List<Constraint> given = Arrays.stream(free.toArray())
                .boxed()
                .flatMap(premises::apply)
                .distinct()
                .toList();
        given.forEach(premise -> assumptions.add(premise.encode(frame)));
        if (sat.solve(maxWork, assumptions.toArray()) != Sat.Answer.UNSATISFIABLE) {
            return Optional.empty();
        }
        IntHashSet core = sat.core();
        return Optional.of(IntStream.range(0, given.size())
                .filter(i -> core.contains(assumptions.get(i + 1)))
                .mapToObj(given::get)
                .toList());
    }
}
