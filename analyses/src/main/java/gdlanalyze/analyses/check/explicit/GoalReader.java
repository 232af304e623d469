package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import java.util.stream.IntStream;

/** Reads each role's goal from the lanes of a circuit. */
public final class GoalReader {
    /** The role has no goal, or several, or one that is not a number. */
    static final int UNCLEAR = Integer.MIN_VALUE;

    private final Circuit circuit;
    private final int[][] goalsOf;
    private final int[] values;

    public GoalReader(Circuit circuit) {
        this.circuit = circuit;
        this.goalsOf =
                IntStream.range(0, circuit.roles()).mapToObj(circuit::goalsOf).toArray(int[][]::new);
        this.values = circuit.game().goals().stream()
                .mapToInt(goal -> Scores.number(goal.value()).orElse(UNCLEAR))
                .toArray();
    }

    /** Whether a goal fell from one state to the next. */
    static boolean falls(int before, int after) {
        return after != UNCLEAR && after < before;
    }

    /** For each lane of a word that is in the mask, writes the score of each role at {@code lane * roles + role}. */
    public void read(BitParallelEvaluator lanes, int word, long mask, int[] scores) {
        int roles = goalsOf.length;
        for (int role = 0; role < roles; role++) {
            long seen = 0;
            for (int goal : goalsOf[role]) {
                long holds = lanes.get(circuit.goals()[goal], word) & mask;
                for (long bits = holds; bits != 0; bits &= bits - 1) {
                    int lane = word * 64 + Long.numberOfTrailingZeros(bits);
                    scores[lane * roles + role] = (seen >>> lane & 1) == 0 ? values[goal] : UNCLEAR;
                }
                seen |= holds;
            }
            for (long bits = mask & ~seen; bits != 0; bits &= bits - 1) {
                scores[(word * 64 + Long.numberOfTrailingZeros(bits)) * roles + role] = UNCLEAR;
            }
        }
    }
}
