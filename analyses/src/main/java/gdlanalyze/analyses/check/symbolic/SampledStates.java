package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;

/** Some reachable states, stored by fluent, so that it is quick to ask whether any has a given set of fluent literals. */
final class SampledStates {
    private static final int MAX_WORDS = 256;

    private final long[][] columns;
    private int words;

    SampledStates(int fluents) {
        this.columns = new long[fluents]
                [Math.max(BitParallelEvaluator.WORDS, Math.min(MAX_WORDS, (1 << 21) / Math.max(1, fluents)))];
    }

    void add(Circuit circuit, BitParallelEvaluator lanes, int word) {
        if (columns.length > 0 && words < columns[0].length) {
            for (int fluent = 0; fluent < columns.length; fluent++) {
                columns[fluent][words] = lanes.get(circuit.holds(fluent), word);
            }
            words++;
        }
    }

    boolean hasAll(int[] cube) {
        for (int word = 0; word < words; word++) {
            long lanes = -1;
            for (int i = 0; i < cube.length && lanes != 0; i++) {
                lanes &= columns[Aig.node(cube[i]) - 1][word] ^ -(cube[i] & 1);
            }
            if (lanes != 0) {
                return true;
            }
        }
        return false;
    }
}
