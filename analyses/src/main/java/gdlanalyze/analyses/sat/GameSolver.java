package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.logicng.collections.LNGIntVector;
import org.logicng.datastructures.Tristate;
import org.logicng.solvers.datastructures.MSClause;
import org.logicng.solvers.datastructures.MSVariable;
import org.logicng.solvers.sat.MiniSat2Solver;
import org.logicng.solvers.sat.MiniSatConfig;

/** LogicNG's MiniSat, with a branching rule for games, a count of its assignments, and propagation that suits circuits:
 * most clauses have two literals, and a few have thousands. */
final class GameSolver extends MiniSat2Solver {
    // Decisions left to the solver's own heuristic before it must say which moves are made.
    private static final int FREE_DECISIONS = 6;
    private static final int LEAST_LEARNED = 4000;
    private static final Tristate[] STATES = {Tristate.UNDEF, Tristate.TRUE, Tristate.FALSE};

    private final List<int[]> choices = new ArrayList<>();
    private final IntArrayList cursors = new IntArrayList();
    // The value of each literal again, as an index into STATES. Reading it from the variable's object misses the cache.
    private byte[] values = new byte[256];
    private long assignments;
    private Watches[] watchers = new Watches[256];

    GameSolver() {
        // LogicNG's "incremental" mode is for undoing clauses, and never forgets a learned one.
        super(MiniSatConfig.builder().incremental(false).build());
    }

    /** New variables belong to the question about to be asked, so the search starts with them. */
    int newUrgentVariable(boolean first) {
        int variable = vars.size();
        vars.push(new MSVariable(!first));
        vars.back().setDecision(true);
        vars.back().incrementActivity(varInc);
        seen.push(false);
        insertVarOrder(variable);
        if (2 * variable >= values.length) {
            values = Arrays.copyOf(values, 4 * variable);
            watchers = Arrays.copyOf(watchers, values.length);
        }
        watchers[2 * variable] = new Watches();
        watchers[2 * variable + 1] = new Watches();
        return variable;
    }

    /** Adds a clause. One of two open literals needs no object. */
    void add(int... literals) {
        if (literals.length == 2
                && var(literals[0]) != var(literals[1])
                && values[literals[0]] == 0
                && values[literals[1]] == 0) {
            watchers[not(literals[0])].addPair(literals[1]);
            watchers[not(literals[1])].addPair(literals[0]);
            clausesLiterals += 2;
        } else {
            addClause(new LNGIntVector(Arrays.copyOf(literals, literals.length + 1), literals.length), null);
        }
    }

    /** The library allows learned clauses in proportion to those that it knows of, and it does not know of the pairs. */
    @Override
    protected void reduceDB() {
        if (maxLearnts < LEAST_LEARNED) {
            maxLearnts = LEAST_LEARNED;
        } else {
            super.reduceDB();
        }
    }

    /**
     * Notes literals of which one is true, such as the moves of a role. Trying each as true is a case split that decides
     * nearly everything else; reaching the last by denying all the others costs a full descent for each.
     */
    void addChoice(int[] literals) {
        choices.add(literals);
        cursors.add(0);
    }

    /** The assignments made since the last call. */
    long takeAssignments() {
        long made = assignments;
        assignments = 0;
        return made;
    }

    @Override
    protected int pickBranchLit() {
        for (int c = 0; c < choices.size() && decisionLevel() >= assumptions.size() + FREE_DECISIONS; c++) {
            int[] literals = choices.get(c);
            // The cursor stays on the literal that is true, so a choice that is made is passed over at once.
            for (int tried = 0; tried < literals.length; tried++) {
                int literal = literals[cursors.get(c)];
                if (values[literal] == 0) {
                    return literal;
                }
                if (values[literal] == 1) {
                    break;
                }
                cursors.set(c, (cursors.get(c) + 1) % literals.length);
            }
        }
        return super.pickBranchLit();
    }

    @Override
    protected Tristate value(int literal) {
        return STATES[values[literal]];
    }

    @Override
    protected void uncheckedEnqueue(int literal, MSClause reason) {
        super.uncheckedEnqueue(literal, reason);
        assignments++;
        values[literal] = 1;
        values[literal ^ 1] = 2;
    }

    @Override
    protected void cancelUntil(int level) {
        for (int i = decisionLevel() > level ? trailLim.get(level) : trail.size(); i < trail.size(); i++) {
            values[trail.get(i)] = 0;
            values[trail.get(i) ^ 1] = 0;
        }
        super.cancelUntil(level);
    }

    @Override
    protected void attachClause(MSClause clause) {
        // This solver has no other use for the flag, and a longer clause can shrink to two literals later.
        clause.setOneWatched(clause.size() == 2);
        for (int side = 0; side < 2; side++) {
            if (clause.oneWatched()) {
                watchers[not(clause.get(side))].addPair(clause.get(1 - side));
            } else {
                watchers[not(clause.get(side))].add(clause, clause.get(1 - side));
            }
        }
        clausesLiterals += clause.size();
    }

    /** A clause of two literals is removed only when it is true for good, and then it does no harm where it is. */
    @Override
    protected void detachClause(MSClause clause) {
        for (int side = 0; side < 2 && !clause.oneWatched(); side++) {
            watchers[not(clause.get(side))].remove(clause);
        }
        clausesLiterals -= clause.size();
    }

    @Override
    protected @Nullable MSClause propagate() {
        MSClause falsified = null;
        while (falsified == null && qhead < trail.size()) {
            int literal = trail.get(qhead++);
            simpDBProps--;
            falsified = propagatePairs(literal);
            falsified = falsified == null ? propagateLonger(literal) : falsified;
        }
        qhead = trail.size();
        return falsified;
    }

    private @Nullable MSClause propagatePairs(int literal) {
        Watches list = watchers[literal];
        for (int i = 0; i < list.pairs; i++) {
            int forced = list.forced[i];
            if (values[forced] != 1) {
                MSClause reason = list.reasons[i];
                if (reason == null) {
                    reason = new MSClause(new LNGIntVector(new int[] {forced, not(literal)}), false);
                    list.reasons[i] = reason;
                }
                if (values[forced] == 2) {
                    return reason;
                }
                uncheckedEnqueue(forced, reason);
            }
        }
        return null;
    }

    private @Nullable MSClause propagateLonger(int literal) {
        Watches list = watchers[literal];
        for (int i = 0; i < list.size; i++) {
            if (values[list.blockers[i]] == 1) {
                continue;
            }
            MSClause clause = list.clauses[i];
            int other = clause.get(0) ^ clause.get(1) ^ not(literal);
            list.blockers[i] = other;
            if (values[other] == 1) {
                continue;
            }
            clause.set(0, other);
            clause.set(1, not(literal));
            if (watchAnother(clause)) {
                list.removeAt(i--);
            } else if (values[other] == 2) {
                return clause;
            } else {
                uncheckedEnqueue(other, clause);
            }
        }
        return null;
    }

    /** Goes on from where the last search of this clause ended: from the start, denying a role's moves is quadratic. */
    private boolean watchAnother(MSClause clause) {
        int size = clause.size();
        int at = Math.max(2, clause.sizeWithoutSelectors());
        for (int tried = 2; tried < size; tried++, at++) {
            at = at < size ? at : 2;
            int literal = clause.get(at);
            if (values[literal] != 2) {
                clause.set(at, clause.get(1));
                clause.set(1, literal);
                clause.setSizeWithoutSelectors(at);
                watchers[not(literal)].add(clause, clause.get(0));
                return true;
            }
        }
        return false;
    }
}
