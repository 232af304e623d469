package gdlanalyze.reports.api;

import gdlanalyze.analyses.play.match.Match;
import gdlanalyze.analyses.play.match.Referee;
import gdlanalyze.analyses.play.match.Standings;
import gdlanalyze.analyses.session.GameReport;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What some matches showed, in rows for people. */
record MatchText(GameReport game, Standings standings) {
    List<Digest.Row> rows() {
        List<Digest.Row> rows = new ArrayList<>();
        int count = standings.matches().size();
        rows.add(new Digest.Row(
                "matches",
                count + " played, with " + standings.differentPlays()
                        + (standings.differentPlays() == 1 ? " distinct play" : " distinct plays")
                        + "; each range is a 95% confidence interval"));
        Digest.add(rows, "broken", Stream.of(Match.Ending.values()).flatMap(ending -> broken(ending).stream()));
        Digest.add(
                rows, "players", IntStream.range(0, standings.entrants().size()).mapToObj(this::entrant));
        Digest.add(
                rows,
                "roles",
                IntStream.range(0, game.roles().size())
                        .boxed()
                        .flatMap(role -> standings
                                .ofRole(role)
                                .map(mean -> game.spelling().of(game.roles().get(role)) + " scores " + show(mean, ""))
                                .stream()));
        Digest.add(rows, "draws", standings.draws().map(mean -> show(mean, "%")).stream());
        IntSummaryStatistics lengths = standings.lengths();
        if (lengths.getCount() > 0) {
            rows.add(new Digest.Row(
                    "length",
                    String.format(
                            Locale.ROOT,
                            "%.1f moves on average, from %d to %d",
                            lengths.getAverage(),
                            lengths.getMin(),
                            lengths.getMax())));
        }
        return rows;
    }

    private Optional<String> broken(Match.Ending ending) {
        String what = switch (ending) {
            case FINISHED -> "";
            case DEADLOCK -> "got stuck, since a role had no legal move";
            case UNCLEAR_GOALS -> "ended without one good goal for each player";
            case TOO_LONG -> "had not ended after " + Referee.MAX_LENGTH + " moves";
        };
        return Optional.of(standings.count(ending) + " " + what + ". No mean counts those; run 'verify'")
                .filter(text -> ending != Match.Ending.FINISHED && standings.count(ending) > 0);
    }

    private String entrant(int number) {
        return standings.entrants().get(number)
                + standings
                        .ofEntrant(number)
                        .map(mean -> " scores " + show(mean, ""))
                        .orElse(" finished no match")
                + "; " + standings.illegal(number) + " illegal and " + standings.late(number) + " late moves";
    }

    private static String show(Standings.Mean mean, String unit) {
        return String.format(Locale.ROOT, "%.1f%s (%.1f to %.1f)", mean.value(), unit, mean.low(), mean.high());
    }
}
