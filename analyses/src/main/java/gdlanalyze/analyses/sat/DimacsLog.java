package gdlanalyze.analyses.sat;

import gdlanalyze.analyses.check.inquiry.Answer;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.function.Consumer;

/** A solver that hands on each question that it refutes as a DIMACS file, with the assumptions as unit clauses. */
public final class DimacsLog implements SatSolver {
    private final SatSolver solver;
    private final Consumer<String> refuted;
    private final StringBuilder clauses = new StringBuilder();
    private int variables;
    private int count;

    public DimacsLog(SatSolver solver, Consumer<String> refuted) {
        this.solver = solver;
        this.refuted = refuted;
    }

    @Override
    public int newVariable(boolean phase) {
        variables++;
        return solver.newVariable(phase);
    }

    @Override
    public void add(int... clause) {
        count++;
        append(clauses, clause);
        solver.add(clause);
    }

    @Override
    public void branchOn(int[] literals) {
        solver.branchOn(literals);
    }

    @Override
    public Answer solve(int[] assumptions, long maxWork, Budget budget) {
        Answer answer = solver.solve(assumptions, maxWork, budget);
        if (answer == Answer.UNSATISFIABLE) {
            refutedElsewhere(assumptions);
        }
        return answer;
    }

    @Override
    public void refutedElsewhere(int[] assumptions) {
        StringBuilder text =
                new StringBuilder("p cnf " + variables + " " + (count + assumptions.length) + "\n").append(clauses);
        Arrays.stream(assumptions).forEach(literal -> append(text, literal));
        refuted.accept(text.toString());
    }

    @Override
    public boolean value(int literal) {
        return solver.value(literal);
    }

    @Override
    public boolean failed(int assumption) {
        return solver.failed(assumption);
    }

    private static void append(StringBuilder text, int... clause) {
        for (int literal : clause) {
            text.append((literal & 1) == 0 ? "" : "-").append(literal / 2 + 1).append(' ');
        }
        text.append("0\n");
    }
}
