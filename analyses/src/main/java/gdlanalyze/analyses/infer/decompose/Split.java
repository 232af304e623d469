package gdlanalyze.analyses.infer.decompose;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sub-games of a circuit.
 *
 * @param classes for each part and move, a number that it shares with the moves of its role that do the same to the part
 */
public record Split(
        Circuit circuit,
        Decomposition.Kind kind,
        BitSet shared,
        List<BitSet> parts,
        int[][] classes,
        Evidence evidence) {
    /** The class of the moves that leave a part to itself. */
    public static final int IDLE = -1;

    /** The moves of one role, by their class for a part. */
    public Map<Integer, List<Integer>> movesByClass(int part, int role) {
        return IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                .boxed()
                .collect(Collectors.groupingBy(move -> classes[part][move], LinkedHashMap::new, Collectors.toList()));
    }

    public boolean isIdle(int move) {
        return Arrays.stream(classes).allMatch(ofPart -> ofPart[move] == IDLE);
    }
}
