package gdlanalyze.analyses.sat;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.logicng.datastructures.Tristate;
import org.logicng.solvers.datastructures.MSClause;
import org.logicng.solvers.sat.MiniSat2Solver;
import org.logicng.solvers.sat.MiniSatConfig;

/** LogicNG's MiniSat, with a branching rule for games and a count of its assignments. */
final class GameSolver extends MiniSat2Solver {
    // Decisions left to the solver's own heuristic before it must say which moves are made.
    private static final int FREE_DECISIONS = 6;
    private static final Tristate[] STATES = {Tristate.UNDEF, Tristate.TRUE, Tristate.FALSE};

    private final List<int[]> choices = new ArrayList<>();
    private final IntArrayList cursors = new IntArrayList();
    // The value of each literal again, as an index into STATES. Reading it from the variable's object misses the cache.
    private byte[] values = new byte[256];
    private long assignments;

    GameSolver() {
        // LogicNG's "incremental" mode is for undoing clauses, and never forgets a learned one.
        super(MiniSatConfig.builder().incremental(false).build());
    }

    /** New variables belong to the question about to be asked, so the search starts with them. */
    int newUrgentVariable() {
        int variable = newVar(true, true);
        if (2 * variable >= values.length) {
            values = Arrays.copyOf(values, 4 * variable);
        }
        varBumpActivity(variable);
        return variable;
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
}
