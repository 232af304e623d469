package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.machine.Scores;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The running sums behind a {@link Simulation}. */
final class Tally {
    long deadlocks;
    long abandoned;
    long states;
    final long[] options;

    private long plays;
    private long totalLength;
    private int shortest = Integer.MAX_VALUE;
    private int longest;
    private final long[] scoreSums;
    private final long[] scoreCounts;
    private final long[] byLength = new long[PlayoutBatch.MAX_LENGTH + 1];
    private final long[][] byScore;
    private final List<Map<Integer, Long>> outOfRange;

    Tally(int roles) {
        options = new long[roles];
        scoreSums = new long[roles];
        scoreCounts = new long[roles];
        byScore = new long[roles][Scores.BEST + 1];
        outOfRange =
                Stream.<Map<Integer, Long>>generate(HashMap::new).limit(roles).toList();
    }

    /** Counts a play that ended with the scores at {@code offset}, as {@link GoalReader} gives them. */
    void finish(int length, int[] scores, int offset) {
        plays++;
        totalLength += length;
        byLength[Math.min(length, PlayoutBatch.MAX_LENGTH)]++;
        shortest = Math.min(shortest, length);
        longest = Math.max(longest, length);
        for (int role = 0; role < options.length; role++) {
            if (scores[offset + role] != GoalReader.UNCLEAR) {
                scoreSums[role] += scores[offset + role];
                scoreCounts[role]++;
                int score = scores[offset + role];
                if (score >= 0 && score <= Scores.BEST) {
                    byScore[role][score]++;
                } else {
                    outOfRange.get(role).merge(score, 1L, Long::sum);
                }
            }
        }
    }

    /** Counts the moves about to be made in one word of lanes. */
    void countMoves(PlayoutBatch walkers, int word) {
        states += Long.bitCount(walkers.live[word]);
        for (int role = 0; role < options.length; role++) {
            LegalMoves legal = walkers.legal(word, role);
            options[role] += legal.total();
            for (long bits = legal.able() & ~walkers.live[word]; bits != 0; bits &= bits - 1) {
                options[role] -= legal.count(Long.numberOfTrailingZeros(bits));
            }
        }
    }

    long ended() {
        return plays + deadlocks + abandoned;
    }

    void addAll(Tally other) {
        deadlocks += other.deadlocks;
        abandoned += other.abandoned;
        states += other.states;
        plays += other.plays;
        totalLength += other.totalLength;
        add(other.byLength, byLength);
        shortest = Math.min(shortest, other.shortest);
        longest = Math.max(longest, other.longest);
        for (int role = 0; role < options.length; role++) {
            options[role] += other.options[role];
            scoreSums[role] += other.scoreSums[role];
            scoreCounts[role] += other.scoreCounts[role];
            add(other.byScore[role], byScore[role]);
            Map<Integer, Long> own = outOfRange.get(role);
            other.outOfRange.get(role).forEach((score, count) -> own.merge(score, count, Long::sum));
        }
    }

    Simulation summary(long nanos, boolean onCircuit) {
        List<Double> branching = new ArrayList<>();
        List<OptionalDouble> scores = new ArrayList<>();
        for (int role = 0; role < options.length; role++) {
            branching.add(options[role] / (double) Math.max(1, states));
            scores.add(
                    scoreCounts[role] == 0
                            ? OptionalDouble.empty()
                            : OptionalDouble.of(scoreSums[role] / (double) scoreCounts[role]));
        }
        Optional<Simulation.Lengths> lengths = plays == 0
                ? Optional.empty()
                : Optional.of(new Simulation.Lengths(shortest, totalLength / (double) plays, longest));
        long speed = Math.round(states * 1e9 / Math.max(1, nanos));
        return new Simulation(
                plays,
                deadlocks,
                abandoned,
                states,
                speed,
                lengths,
                branching,
                scores,
                onCircuit,
                new Simulation.Spread(
                        counts(byLength),
                        IntStream.range(0, options.length)
                                .mapToObj(this::scores)
                                .toList()));
    }

    private Map<Integer, Long> scores(int role) {
        Map<Integer, Long> counts = counts(byScore[role]);
        counts.putAll(outOfRange.get(role));
        return counts;
    }

    private static void add(long[] more, long[] counts) {
        Arrays.setAll(counts, i -> counts[i] + more[i]);
    }

    private static Map<Integer, Long> counts(long[] byValue) {
        Map<Integer, Long> counts = new TreeMap<>();
        IntStream.range(0, byValue.length)
                .filter(value -> byValue[value] > 0)
                .forEach(value -> counts.put(value, byValue[value]));
        return counts;
    }
}
