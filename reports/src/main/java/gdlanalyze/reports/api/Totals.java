package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Standing;
import gdlanalyze.datalog.budget.Stop;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Counts games by how far they were checked, for the last lines of a report. */
public final class Totals {
    private final Map<Standing.Summary, Integer> games = new EnumMap<>(Standing.Summary.class);
    private final Map<String, Integer> claims = new TreeMap<>();
    private int failed;
    private boolean worthMoreEffort;

    public void add(GameReport game) {
        game.standing().ifPresent(standing -> games.merge(standing.summary(), 1, Integer::sum));
        game.claims().forEach(claim -> claims.merge(claim.verdict().id(), 1, Integer::sum));
        // No effort helps where no method applies.
        boolean hopeless = !game.properties().isEmpty()
                && game.properties().stream()
                        .allMatch(claim -> !(claim.verdict() instanceof Verdict.Unknown unknown)
                                || unknown.stop().kind() == Stop.Kind.UNSUPPORTED);
        worthMoreEffort |= game.standing()
                .filter(standing -> standing.rules().stream()
                                .anyMatch(rule -> !rule.equals(BrokenClaim.RULE)
                                        || game.claims().stream()
                                                .anyMatch(claim -> claim.verdict() instanceof Verdict.Unknown unknown
                                                        && unknown.stop().isOfBudget()))
                        || (!standing.properties().isEmpty() && !hopeless))
                .isPresent();
    }

    public void addFailure() {
        failed++;
    }

    /** Nothing, for a command that judges no game. */
    public Optional<String> sentence() {
        if (games.isEmpty()) {
            return Optional.empty();
        }
        String ofClaims = claims.isEmpty()
                ? ""
                : ". Claims: " + claims.getOrDefault("holds", 0) + " proved, " + claims.getOrDefault("violated", 0)
                        + " broken, " + claims.getOrDefault("unknown", 0) + " undecided";
        StringJoiner counts =
                new StringJoiner(", ", "Games: ", ofClaims + (worthMoreEffort ? ". " + Wording.TRY_HARDER : "."));
        boolean played = !games.containsKey(Standing.Summary.UNPLAYED);
        for (Standing.Summary summary : Standing.Summary.values()) {
            if (games.containsKey(summary) || (played && summary != Standing.Summary.UNPLAYED)) {
                counts.add(games.getOrDefault(summary, 0) + " "
                        + switch (summary) {
                            case PROVED -> "proved well-formed";
                            case BROKEN -> "broken";
                            case UNDECIDED -> "undecided";
                            case UNPLAYED -> "checked without play";
                        });
            }
        }
        if (failed > 0) {
            counts.add(failed + " not analysed");
        }
        return Optional.of(counts.toString());
    }
}
