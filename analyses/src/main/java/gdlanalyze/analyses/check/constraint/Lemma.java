package gdlanalyze.analyses.check.constraint;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.analyses.sat.encoding.Cofactors;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Sat;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Why a constraint follows from others in the same state.
 *
 * @param group the premise whose values were taken one by one
 */
public record Lemma(List<Constraint> premises, Optional<Constraint> group) {
    private static final int WIDE = 8;

    /**
     * Tries to derive a constraint in a small solver of its own, in which the cut nodes are free. That allows more states,
     * so any cut is safe, and a good one makes a step of a long chain of rules as easy as the first.
     *
     * @param premises the constraints that may be assumed about a node
     *
     */
    public static Optional<Lemma> derive(
            Circuit circuit,
            Constraint goal,
            IntPredicate isCut,
            IntFunction<Stream<Constraint>> premises,
            long maxWork,
            Budget budget) {
        budget.spend(circuit.gates().nodes() / 2);
        IntArrayList free = new IntArrayList();
        TimeFrame frame = TimeFrame.cut(new FormulaStore(), circuit, isCut, free::add);
        frame.literals(goal.literals());
        List<Constraint> given = Arrays.stream(free.toArray())
                .boxed()
                .flatMap(premises::apply)
                .distinct()
                .toList();
        return given.stream()
                .filter(one -> one instanceof Constraint.AtMostOne && one.literals().length >= WIDE)
                .max(Comparator.comparingInt(one -> one.literals().length))
                .flatMap(group -> byValues(goal, group, given, frame, maxWork, budget)
                        .map(used -> new Lemma(used, Optional.of(group))))
                .or(() -> refute(new int[] {Aig.not(goal.encode(frame))}, given, frame, maxWork, budget)
                        .map(used -> new Lemma(used, Optional.empty())));
    }

    /**
     * Takes each value of a wide group in turn. A rule that counts does the same to every value, so nearly all of the
     * cases come to one small formula.
     */
    private static Optional<List<Constraint>> byValues(
            Constraint goal, Constraint group, List<Constraint> given, TimeFrame frame, long maxWork, Budget budget) {
        FormulaStore logic = frame.logic();
        int[] values = frame.literals(group.literals());
        IntHashSet nodes = IntHashSet.from(Arrays.stream(values).map(Aig::node).toArray());
        boolean areFree = nodes.size() == values.length
                && Arrays.stream(values).allMatch(value -> value > Aig.TRUE && logic.isVariable(Aig.node(value)));
        if (!areFree || goal instanceof Constraint.AtMost || goal instanceof Constraint.Congruence) {
            return Optional.empty();
        }
        Cofactors cofactors = new Cofactors(logic, frame.literals(goal.literals()), values);
        IntIntHashMap base = new IntIntHashMap();
        IntStream.range(0, goal.literals().length)
                .filter(i -> cofactors.base(i) != Aig.FALSE)
                .forEach(i -> base.put(i, cofactors.base(i)));
        ToIntFunction<IntIntHashMap> fails = outputs -> {
            int[] literals = outputs.values().toArray();
            Arrays.sort(literals);
            return Aig.not(goal instanceof Constraint.AtMostOne ? logic.atMostOne(literals) : logic.or(literals));
        };
        Optional<Constraint> someValue = given.stream()
                .filter(one -> one instanceof Constraint.AtLeastOne && Arrays.equals(one.literals(), group.literals()))
                .findFirst()
                .filter(unused -> fails.applyAsInt(base) != Aig.FALSE);
        IntArrayList questions = someValue.isPresent() ? new IntArrayList() : IntArrayList.from(fails.applyAsInt(base));
        for (int value : values) {
            IntIntHashMap outputs = new IntIntHashMap(base);
            outputs.putAll(cofactors.when(value, literal -> literal));
            questions.add(fails.applyAsInt(outputs));
            budget.spend(500 + cofactors.takeWork());
        }
        List<Constraint> others = given.stream()
                .filter(one -> Arrays.stream(frame.literals(one.literals()))
                        .noneMatch(literal -> nodes.contains(Aig.node(literal))))
                .toList();
        return refute(Arrays.stream(questions.toArray()).distinct().toArray(), others, frame, maxWork, budget)
                .map(used -> Stream.of(used.stream(), Stream.of(group), someValue.stream())
                        .flatMap(part -> part)
                        .toList());
    }

    private static Optional<List<Constraint>> refute(
            int[] questions, List<Constraint> given, TimeFrame frame, long maxWork, Budget budget) {
        Sat sat = new Sat(frame.logic());
        int[] assumptions = IntStream.concat(
                        IntStream.of(Aig.TRUE), given.stream().mapToInt(one -> one.encode(frame)))
                .toArray();
        IntHashSet core = new IntHashSet();
        long before = budget.used();
        for (int question : questions) {
            assumptions[0] = question;
            if (question != Aig.FALSE) {
                if (sat.solve(maxWork - (budget.used() - before), budget, assumptions)
                        != SatSolver.Answer.UNSATISFIABLE) {
                    return Optional.empty();
                }
                core.addAll(sat.core());
            }
        }
        return Optional.of(IntStream.range(0, given.size())
                .filter(i -> core.contains(assumptions[i + 1]))
                .mapToObj(given::get)
                .toList());
    }
}
