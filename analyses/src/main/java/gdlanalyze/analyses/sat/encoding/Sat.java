package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;

/** A solver that takes in the formulas of a {@link FormulaStore} as they are used, by the Tseitin encoding. */
public final class Sat {
    private final SatSolver solver = new CdclSolver();
    private final FormulaStore logic;
    private final IntIntHashMap variables = new IntIntHashMap();
    private int[] assumed = {};

    public Sat(FormulaStore logic) {
        this.logic = logic;
        solver.add(load(Aig.TRUE));
    }

    /** Adds a clause. */
    public void add(int... literals) {
        solver.add(load(literals));
    }

    /** Solves until the budget ends. */
    public boolean isSatisfiable(Budget budget, int... assumptions) {
        return solve(Long.MAX_VALUE, budget, assumptions) != SatSolver.Answer.UNSATISFIABLE;
    }

    /** See {@link SatSolver#solve}. */
    public SatSolver.Answer solve(long maxWork, Budget budget, int... assumptions) {
        int[] loaded = load(assumptions);
        assumed = assumptions;
        budget.spend(logic.takeWork());
        return solver.solve(loaded, maxWork, budget);
    }

    /** The value of a literal in the model just found. One that played no part has its usual value. */
    public boolean isTrue(int literal) {
        return holds(literal) ? solver.value(load(literal)) : logic.isUsual(literal);
    }

    /** The assumptions that the refutation just found rests on. */
    public IntHashSet core() {
        return IntHashSet.from(Arrays.stream(assumed)
                .filter(literal -> solver.failed(load(literal)))
                .toArray());
    }

    int size() {
        return variables.size();
    }

    boolean holds(int literal) {
        return variables.containsKey(Aig.node(literal));
    }

    private int[] load(int[] literals) {
        int[] loaded = new int[literals.length];
        for (int i = 0; i < loaded.length; i++) {
            loaded[i] = load(literals[i]);
        }
        return loaded;
    }

    /** The solver's own literal for a formula, whose clauses are added on first use. */
    private int load(int literal) {
        int node = Aig.node(literal);
        if (!variables.containsKey(node)) {
            int[] operands = load(logic.operands(node));
            // The definition of an operand can lead back to this gate.
            if (!variables.containsKey(node)) {
                define(node, operands);
            }
        }
        return variables.get(node) ^ (literal & 1);
    }

    private void define(int node, int[] operands) {
        int gate = solver.newVariable(logic.isUsual(Aig.literal(node)));
        variables.put(node, gate);
        if (operands.length > 0) {
            int[] converse = Arrays.copyOf(Aig.negated(operands), operands.length + 1);
            converse[operands.length] = gate;
            solver.add(converse);
            for (int operand : operands) {
                solver.add(Aig.not(gate), operand);
            }
        }
        logic.definition(node).ifPresent(definition -> {
            definition.clauses().forEach(this::add);
            if (definition.choice().length > 1) {
                solver.branchOn(load(definition.choice()));
            }
        });
    }
}
