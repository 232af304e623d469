package gdlanalyze.analyses.sat.cases;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.Step;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/**
 * Something that a move may do.
 *
 * @param reads every literal of the circuit that the formula asks the step for
 */
public record Event(int[] reads, ToIntFunction<Step> formula) {
    /** What every move does. */
    public static final Event ANY = new Event(new int[0], step -> Aig.TRUE);

    public int in(Step step) {
        return formula.applyAsInt(step);
    }

    public boolean readsFluentsOnly(Circuit circuit) {
        return Arrays.stream(reads).allMatch(literal -> literal > Aig.TRUE && Aig.node(literal) <= circuit.fluents());
    }
}
