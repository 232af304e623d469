package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.Alternation;
import gdlanalyze.analyses.sat.DiagramSolver;
import gdlanalyze.analyses.sat.SatSolver;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Puts formulas to a solver. The same move elsewhere on a board gives the same formula over other variables, which is solved once. */
final class Tseitin {
    private static final int MAX_REMEMBERED_FORM = 30_000;
    private static final long MAX_REMEMBERED = 20_000_000;

    private final Formulas formulas;
    private final Supplier<SatSolver> solvers;
    private final Set<IntArrayList> refuted = new HashSet<>();
    // A question is slow in a solver that holds much else, so each size has its own, which is replaced when it fills.
    private final Map<Integer, Loaded> bySize = new HashMap<>();
    private final Alternation alternation = new Alternation();
    private long remembered;

    /** A solver, and its literal for each node that it has. */
    private record Loaded(SatSolver solver, IntIntHashMap literals) {}

    Tseitin(Formulas formulas, Supplier<SatSolver> solvers) {
        this.formulas = formulas;
        this.solvers = solvers;
    }

    /** Whether the literals cannot all be true. */
    boolean refutes(int... literals) {
        if (Arrays.equals(Aig.simplify(literals), new int[] {Aig.FALSE})) {
            return true;
        }
        IntArrayList asked = IntArrayList.from(literals);
        IntArrayList cone = IntArrayList.from(0);
        IntArrayList form = form(asked, cone);
        formulas.budget.spend(30L * form.size());
        if (refuted.contains(form)) {
            return true;
        }
        int size = Integer.numberOfLeadingZeros(cone.size()) / 2;
        bySize.computeIfPresent(size, (unused, old) -> old.literals().size() > 3 * cone.size() + 600 ? null : old);
        Loaded loaded = bySize.computeIfAbsent(size, unused -> new Loaded(solvers.get(), new IntIntHashMap()));
        int[] assumptions = Formulas.map(asked.toArray(), literal -> load(literal, loaded));
        Alternation.Result result = alternation.solve(
                literals,
                work -> loaded.solver().solve(assumptions, work, formulas.budget),
                () -> new DiagramSolver(formulas.gates, formulas.exclusions, asked.toArray()),
                cone.size(),
                Long.MAX_VALUE,
                formulas.budget);
        if (result.answer() != SatSolver.Answer.UNSATISFIABLE) {
            return false;
        }
        result.core().ifPresent(core -> loaded.solver().refutedElsewhere(assumptions));
        if (form.size() < MAX_REMEMBERED_FORM && remembered < MAX_REMEMBERED) {
            remembered += form.size();
            refuted.add(form);
        }
        return true;
    }

    /** Adds the definitions that a question needs, and lists its nodes, numbered as they are met. -1 and -2 are separators. */
    private IntArrayList form(IntArrayList asked, IntArrayList cone) {
        IntIntHashMap numbers = IntIntHashMap.from(new int[] {0}, new int[] {0});
        IntUnaryOperator number = literal -> {
            if (numbers.putIfAbsent(Aig.node(literal), cone.size())) {
                cone.add(Aig.node(literal));
            }
            return Aig.literal(numbers.get(Aig.node(literal))) ^ (literal & 1);
        };
        IntArrayList form = IntArrayList.from(Formulas.map(asked.toArray(), number));
        for (int i = 1; i < cone.size(); i++) {
            int[] operands = formulas.gates.operands(cone.get(i));
            form.add(-1);
            form.add(Formulas.map(operands, number));
            if (operands.length == 0 && formulas.definitions.containsKey(cone.get(i))) {
                int definition = formulas.definitions.get(cone.get(i)).getAsInt();
                asked.add(definition);
                form.add(-2, number.applyAsInt(definition));
            }
        }
        return form;
    }

    private int load(int literal, Loaded into) {
        int node = Aig.node(literal);
        if (!into.literals().containsKey(node)) {
            int[] operands = Formulas.map(formulas.gates.operands(node), operand -> load(operand, into));
            int gate = into.solver().newVariable(false);
            into.literals().put(node, gate);
            for (int operand : operands) {
                into.solver().add(Aig.not(gate), operand);
            }
            if (operands.length > 0) {
                into.solver().add(Formulas.each(operands.length + 1, i -> i == 0 ? gate : Aig.not(operands[i - 1])));
            } else if (node == 0) {
                into.solver().add(Aig.not(gate));
            }
            if (formulas.choices.getOrDefault(node, new int[0]).length > 1) {
                into.solver().branchOn(Formulas.map(formulas.choices.get(node), move -> load(move, into)));
            }
        }
        return into.literals().get(node) ^ (literal & 1);
    }
}
