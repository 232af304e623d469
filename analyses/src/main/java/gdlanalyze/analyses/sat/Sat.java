package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.logicng.collections.LNGIntVector;
import org.logicng.datastructures.Tristate;
import org.logicng.handlers.SATHandler;

/** An incremental SAT solver that reports its work to a budget. Literals are coded as in {@link Gates}. */
public final class Sat {
    /** The third answer means that the solver gave up, and proves nothing. */
    public enum Answer {
        SATISFIABLE,
        UNSATISFIABLE,
        UNKNOWN
    }

    private static final int PAIRWISE = 10;
    private static final int ASSIGNMENT_COST = 150;
    private static final int CONFLICT_COST = 8000;
    private static final int LITERAL_COST = 200;

    private final GameSolver solver = new GameSolver();
    private long unsettled;
    private Budget budget;

    public Sat(Budget budget) {
        this.budget = budget;
        add(Gates.not(newLiteral()));
    }

    /** Charges further work to another budget. A budget that stops a search leaves the solver fit for use. */
    public void charge(Budget next) {
        budget = next;
    }

    public int newLiteral() {
        unsettled += 2 * LITERAL_COST;
        return Gates.literal(solver.newUrgentVariable());
    }

    /** Adds a clause. */
    public void add(int... literals) {
        unsettled += (long) LITERAL_COST * literals.length;
        solver.addClause(vector(literals), null);
    }

    /** Makes {@code on} imply that one of the literals is true, and forbids two in any case. */
    public void addChoice(int on, int[] literals) {
        add(IntStream.concat(IntStream.of(Gates.not(on)), Arrays.stream(literals))
                .toArray());
        addAtMostOne(literals);
        solver.addChoice(literals);
    }

    /** The product encoding: a literal implies its row and its column, and there is at most one of each. */
    public void addAtMostOne(int[] literals) {
        if (literals.length <= PAIRWISE) {
            for (int a = 0; a < literals.length; a++) {
                for (int b = 0; b < a; b++) {
                    add(Gates.not(literals[a]), Gates.not(literals[b]));
                }
            }
            return;
        }
        int side = (int) Math.ceil(Math.sqrt(literals.length));
        int[] rows = IntStream.generate(this::newLiteral).limit(side).toArray();
        int[] columns = IntStream.generate(this::newLiteral).limit(side).toArray();
        for (int i = 0; i < literals.length; i++) {
            add(Gates.not(literals[i]), rows[i / side]);
            add(Gates.not(literals[i]), columns[i % side]);
        }
        addAtMostOne(rows);
        addAtMostOne(columns);
    }

    /** A literal that is true exactly if all of these are. */
    public int and(int... literals) {
        int[] open = Gates.simplify(literals);
        if (open.length <= 1) {
            return open.length == 0 ? Gates.TRUE : open[0];
        }
        int result = newLiteral();
        int[] converse = new int[open.length + 1];
        for (int i = 0; i < open.length; i++) {
            add(Gates.not(result), open[i]);
            converse[i] = Gates.not(open[i]);
        }
        converse[open.length] = result;
        add(converse);
        return result;
    }

    public int or(int... literals) {
        return Gates.not(and(Gates.negated(literals)));
    }

    /** A literal that is true exactly if no two of these are. */
    public int atMostOne(int... literals) {
        int earlier = Gates.FALSE;
        int[] pairs = new int[literals.length];
        for (int i = 0; i < literals.length; i++) {
            pairs[i] = and(earlier, literals[i]);
            earlier = or(earlier, literals[i]);
        }
        return Gates.not(or(pairs));
    }

    /** A totalizer: literal {@code i} of the result, below {@code most}, is true exactly if more than {@code i} of these are. */
    public int[] count(int[] literals, int most) {
        int[] open = Arrays.stream(literals)
                .filter(literal -> literal != Gates.FALSE)
                .toArray();
        return Arrays.copyOf(open.length == 0 ? open : count(open, 0, open.length, most), most);
    }

    private int[] count(int[] literals, int from, int to, int most) {
        if (to - from == 1) {
            return new int[] {literals[from]};
        }
        int[] left = count(literals, from, (from + to) / 2, most);
        int[] right = count(literals, (from + to) / 2, to, most);
        int[] sum = IntStream.generate(this::newLiteral)
                .limit(Math.min(most, to - from))
                .toArray();
        for (int a = 0; a <= left.length; a++) {
            for (int b = 0; b <= right.length && a + b <= sum.length; b++) {
                if (a + b > 0) {
                    add(
                            a == 0 ? Gates.FALSE : Gates.not(left[a - 1]),
                            b == 0 ? Gates.FALSE : Gates.not(right[b - 1]),
                            sum[a + b - 1]);
                }
                if (a + b < sum.length) {
                    add(
                            a == left.length ? Gates.FALSE : left[a],
                            b == right.length ? Gates.FALSE : right[b],
                            Gates.not(sum[a + b]));
                }
            }
        }
        return sum;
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
        settle();
        Watch watch = new Watch(maxWork);
        Tristate result = solver.solve(watch, vector(assumptions));
        if (watch.limit != null) {
            throw watch.limit;
        }
        unsettled += 3L * solver.nVars();
        return result == Tristate.TRUE
                ? Answer.SATISFIABLE
                : result == Tristate.FALSE ? Answer.UNSATISFIABLE : Answer.UNKNOWN;
    }

    /** The value of a literal in the model just found. */
    public boolean isTrue(int literal) {
        return solver.model().get(Gates.node(literal)) != Gates.isNegated(literal);
    }

    /** The assumptions that the refutation just found rests on. */
    public IntHashSet core() {
        IntHashSet core = new IntHashSet();
        for (int i = 0; i < solver.conflict().size(); i++) {
            core.add(Gates.not(solver.conflict().get(i)));
        }
        return core;
    }

    private long settle() {
        long work = unsettled + ASSIGNMENT_COST * solver.takeAssignments();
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
