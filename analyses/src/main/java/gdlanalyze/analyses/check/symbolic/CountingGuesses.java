package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.check.constraint.Count;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Guesses about numbers that are no equations: that one never gains on another, and that a number of pieces stays even or odd. */
final class CountingGuesses {
    private static final int FAMILY_BASE = 1 << 25;
    private static final int MAX_CONDITIONS = 600;

    private final List<Count> measures;
    private final int[] start;
    // For each two measures, whether the first was seen to have gained on the second since the start.
    private final boolean[][] gained;
    private final boolean[] rose;
    private final boolean[] fell;
    private final List<Constraint> parities = new ArrayList<>();

    CountingGuesses(StateMeasures found, BitParallelEvaluator initial) {
        this.measures = Stream.concat(found.kinds.stream(), found.counters.stream())
                .map(addend -> new Count(List.of(addend), StateMeasures.REACH))
                .toList();
        this.start = measures.stream()
                .mapToInt(measure -> measure.values(initial, 0)[0])
                .toArray();
        this.gained = new boolean[start.length][start.length];
        this.rose = new boolean[start.length];
        this.fell = new boolean[start.length];
        // A number that changes with each move is even just as often as a turn or a step is.
        List<int[]> clocks = Stream.of(
                        Stream.of(new int[0]),
                        found.flags.stream().map(Addend::literals),
                        found.counterValues.stream()
                                .map(values -> IntStream.range(0, values.length / 2)
                                        .map(half -> values[2 * half + 1])
                                        .toArray()))
                .flatMap(some -> some)
                .toList();
        for (Addend kind : found.kinds) {
            for (int[] clock : clocks) {
                int[] literals = IntStream.concat(Arrays.stream(kind.literals()), Arrays.stream(clock))
                        .toArray();
                literals[0] ^= (int) (new Constraint.Even(literals).violations(initial, 0) & 1);
                parities.add(new Constraint.Even(literals));
            }
        }
    }

    /** Gives up what one word of lanes refutes, and gives the work that it took. */
    long observe(BitParallelEvaluator lanes, int word) {
        long work = 40L * start.length * start.length
                + measures.stream().mapToLong(measure -> 3L * measure.size()).sum()
                + parities.stream()
                        .mapToLong(parity -> parity.literals().length)
                        .sum();
        parities.removeIf(parity -> parity.violations(lanes, word) != 0);
        int[][] values =
                measures.stream().map(measure -> measure.values(lanes, word)).toArray(int[][]::new);
        for (int one = 0; one < start.length; one++) {
            for (int lane = 0; lane < Long.SIZE; lane++) {
                int gain = values[one][lane] - start[one];
                rose[one] |= gain > 0;
                fell[one] |= gain < 0;
                for (int other = 0; other < start.length; other++) {
                    gained[one][other] |= gain > values[other][lane] - start[other];
                }
            }
        }
        return work;
    }

    /** Each is a family of its own. One that follows from the others, or from an equation, is left out. */
    List<Candidate> standing() {
        List<Constraint> guesses = new ArrayList<>(parities);
        for (int one = 0; one < start.length; one++) {
            if (fell[one] && !rose[one]) {
                guesses.add(new Constraint.AtMost(measures.get(one), start[one]));
            }
            for (int other = 0; other < start.length; other++) {
                Count lead = new Count(
                        List.of(
                                measures.get(one).addends().get(0),
                                measures.get(other).addends().get(0).negated()),
                        StateMeasures.REACH);
                if (!gained[one][other]
                        && gained[other][one]
                        && (rose[one] || fell[other])
                        && lead.size() <= MAX_CONDITIONS) {
                    guesses.add(new Constraint.AtMost(
                            lead, start[one] + measures.get(other).size() - start[other]));
                }
            }
        }
        return IntStream.range(0, guesses.size())
                .mapToObj(at -> new Candidate(guesses.get(at), Candidate.Kind.COUNTING, FAMILY_BASE + at))
                .toList();
    }
}
