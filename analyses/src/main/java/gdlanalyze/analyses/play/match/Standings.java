package gdlanalyze.analyses.play.match;

import gdlanalyze.analyses.model.machine.Scores;
import java.util.DoubleSummaryStatistics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What some matches add up to. The means are over those that finished. */
public record Standings(List<String> entrants, List<Match> matches) {
    private static final double Z_95 = 1.959964;

    /**
     * A mean of values from 0 to 100, with Wilson's 95% interval. That is made for values of just 0 and 100, which vary most, so for other
     * scores it errs on the wide side.
     */
    public record Mean(double value, double low, double high, long count) {
        static Optional<Mean> of(DoubleStream values) {
            DoubleSummaryStatistics all = values.summaryStatistics();
            double n = all.getCount();
            double p = all.getAverage() / Scores.BEST;
            double centre = p + Z_95 * Z_95 / (2 * n);
            double spread = Z_95 * Math.sqrt(p * (1 - p) / n + Z_95 * Z_95 / (4 * n * n));
            double scale = Scores.BEST / (1 + Z_95 * Z_95 / n);
            return n == 0
                    ? Optional.empty()
                    : Optional.of(new Mean(
                            all.getAverage(),
                            Math.max(0, scale * (centre - spread)),
                            Math.min(Scores.BEST, scale * (centre + spread)),
                            all.getCount()));
        }
    }

    /** One who has several roles in a match counts once, with its mean there. */
    public Optional<Mean> ofEntrant(int entrant) {
        return Mean.of(finished()
                .flatMapToDouble(match ->
                        seatsOf(entrant, match)
                                .map(role -> match.scores().get(role).orElseThrow())
                                .average()
                                .stream()));
    }

    public Optional<Mean> ofRole(int role) {
        return Mean.of(finished()
                .flatMapToInt(match -> match.scores().get(role).stream())
                .asDoubleStream());
    }

    /** In percent; none for a game of one player. */
    public Optional<Mean> draws() {
        return Mean.of(finished()
                .filter(match ->
                        match.scores().stream().filter(OptionalInt::isPresent).count() > 1)
                .mapToDouble(match -> match.isDraw() ? Scores.BEST : 0));
    }

    public IntSummaryStatistics lengths() {
        return finished().mapToInt(match -> match.play().length()).summaryStatistics();
    }

    /** How many plays differ. Where few do, the matches are no independent sample, and the intervals say little. */
    public long differentPlays() {
        return matches.stream().map(Match::play).distinct().count();
    }

    public long count(Match.Ending ending) {
        return matches.stream().filter(match -> match.ending() == ending).count();
    }

    public int illegal(int entrant) {
        return matches.stream()
                .flatMapToInt(match -> seatsOf(entrant, match).map(match.illegal()::get))
                .sum();
    }

    public int late(int entrant) {
        return matches.stream()
                .flatMapToInt(match -> seatsOf(entrant, match).map(match.late()::get))
                .sum();
    }

    private Stream<Match> finished() {
        return matches.stream().filter(match -> match.ending() == Match.Ending.FINISHED);
    }

    private static IntStream seatsOf(int entrant, Match match) {
        return IntStream.range(0, match.seats().size())
                .filter(role -> match.seats().get(role).equals(OptionalInt.of(entrant)));
    }
}
