package gdlanalyze.analyses.check.constraint;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.sat.encoding.Step;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import java.util.Arrays;
import java.util.List;

/** That one of some literals of the circuit is true, or if not {@code positive}, that none is. */
public record Condition(int[] anyOf, boolean positive) {
    public static Condition of(int... anyOf) {
        return new Condition(anyOf, true);
    }

    public int encode(TimeFrame frame) {
        return frame.logic().or(frame.literals(anyOf)) ^ sign();
    }

    public int before(Step step) {
        return step.logic().or(step.before(anyOf)) ^ sign();
    }

    public int after(Step step) {
        return step.logic().or(step.after(anyOf)) ^ sign();
    }

    /** True if the move makes this true. */
    public int rises(Step step) {
        return step.mayChange(anyOf) ? step.logic().and(Aig.not(before(step)), after(step)) : Aig.FALSE;
    }

    public long evaluate(BitParallelEvaluator lanes, int word) {
        long any = 0;
        for (int literal : anyOf) {
            any |= lanes.get(literal, word);
        }
        return positive ? any : ~any;
    }

    public Condition negated() {
        return new Condition(anyOf, !positive);
    }

    /** The literals of all the conditions. */
    public static int[] literals(List<Condition> conditions) {
        return conditions.stream()
                .flatMapToInt(condition -> Arrays.stream(condition.anyOf()))
                .toArray();
    }

    private int sign() {
        return positive ? 0 : 1;
    }
}
