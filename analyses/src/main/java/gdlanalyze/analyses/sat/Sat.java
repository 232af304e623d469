package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.logicng.collections.LNGIntVector;
import org.logicng.datastructures.Tristate;
import org.logicng.handlers.SATHandler;

/** An incremental SAT solver that reports its work to a budget. It takes in the formulas of a {@link FormulaStore} as they are used. */
public final class Sat {
    /** The third answer means that the solver gave up, and proves nothing. */
    public enum Answer {
        SATISFIABLE,
        UNSATISFIABLE,
        UNKNOWN
    }

    private static final int ASSIGNMENT_COST = 90;
    private static final int CONFLICT_COST = 8000;
    private static final int LITERAL_COST = 100;

    private final GameSolver solver = new GameSolver();
    private final FormulaStore logic;
    private final IntIntHashMap variables = new IntIntHashMap();
    private int[] assumed = {};
    private long unsettled;
    private Budget budget;

    public Sat(FormulaStore logic, Budget budget) {
        this.logic = logic;
        this.budget = budget;
        addLoaded(load(Aig.TRUE));
    }

    /** Charges further work to another budget. A budget that stops a search leaves the solver fit for use. */
    public void charge(Budget next) {
        budget = next;
    }

    /** Adds a clause. */
    public void add(int... literals) {
        addLoaded(load(literals));
    }

    /** Solves until the budget ends. */
    public boolean isSatisfiable(int... assumptions) {
        return solve(Long.MAX_VALUE, assumptions) != Answer.UNSATISFIABLE;
    }

    /**
     * Solves, but gives up after {@code maxWork}.
     *
     * @throws LimitReached if the budget ends first
     */
    public Answer solve(long maxWork, int... assumptions) {
        int[] loaded = load(assumptions);
        assumed = assumptions;
        settle();
        Watch watch = new Watch(maxWork);
        Tristate result = solver.solve(watch, vector(loaded));
        if (watch.limit != null) {
            throw watch.limit;
        }
        unsettled += 1000 + (result == Tristate.TRUE ? 10L * solver.nVars() : 0);
        return result == Tristate.TRUE
                ? Answer.SATISFIABLE
                : result == Tristate.FALSE ? Answer.UNSATISFIABLE : Answer.UNKNOWN;
    }

    /** The value of a literal in the model just found. One that played no part has its usual value. */
    public boolean isTrue(int literal) {
        int variable = variables.getOrDefault(Aig.node(literal), Integer.MAX_VALUE);
        return variable < solver.model().size()
                ? solver.model().get(variable) != Aig.isNegated(literal)
                : logic.isUsual(literal);
    }

    /** The assumptions that the refutation just found rests on. */
    public IntHashSet core() {
        IntHashSet core = new IntHashSet();
        for (int i = 0; i < solver.conflict().size(); i++) {
            core.add(Aig.not(solver.conflict().get(i)));
        }
        return IntHashSet.from(Arrays.stream(assumed)
                .filter(literal -> core.contains(load(literal)))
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

    /** The solver's own literal for a formula, whose Tseitin clauses are added on first use. */
    private int load(int literal) {
        int node = Aig.node(literal);
        if (!variables.containsKey(node)) {
            int[] operands = load(logic.operands(node));
            // The definition of an operand can lead back to this gate.
            if (!variables.containsKey(node)) {
                define(node, operands);
            }
        }
        return Aig.literal(variables.get(node)) ^ (literal & 1);
    }

    private void define(int node, int[] operands) {
        unsettled += 3 * LITERAL_COST;
        int gate = Aig.literal(solver.newUrgentVariable(logic.isUsual(Aig.literal(node))));
        variables.put(node, Aig.node(gate));
        if (operands.length > 0) {
            int[] converse = Arrays.copyOf(Aig.negated(operands), operands.length + 1);
            converse[operands.length] = gate;
            addLoaded(converse);
            for (int operand : operands) {
                addLoaded(Aig.not(gate), operand);
            }
        }
        logic.definition(node).ifPresent(definition -> {
            definition.clauses().forEach(this::add);
            if (definition.choice().length > 1) {
                solver.addChoice(load(definition.choice()));
            }
        });
    }

    private void addLoaded(int... literals) {
        unsettled += (long) LITERAL_COST * literals.length;
        solver.add(literals);
    }

    private long settle() {
        long work = unsettled + logic.takeWork() + ASSIGNMENT_COST * solver.takeAssignments();
        unsettled = 0;
        budget.spend(work);
        return work;
    }

    private static LNGIntVector vector(int[] literals) {
        LNGIntVector vector = new LNGIntVector(literals.length + 1);
        for (int literal : literals) {
            vector.push(literal);
        }
        return vector;
    }

    /** Stops the solver in its own way, because an exception thrown through it would leave it in mid-search. */
    private final class Watch implements SATHandler {
        private long allowed;
        private @Nullable LimitReached limit;

        Watch(long allowed) {
            this.allowed = allowed;
        }

        @Override
        public boolean detectedConflict() {
            try {
                unsettled += CONFLICT_COST;
                allowed -= settle();
            } catch (LimitReached reached) {
                limit = reached;
            }
            return !aborted();
        }

        @Override
        public boolean aborted() {
            return limit != null || allowed < 0;
        }
    }
}
