package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.datalog.budget.Attempt;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Draws the lengths and scores of random play as bars, each with its label and its count. */
final class Charts {
    private static final int MAX_BARS = 12;

    private Charts() {}

    /** The charts count only the plays that ended, so the others are named first. */
    static Html of(Attempt<Simulation> attempt, List<String> roles) {
        return attempt.result()
                .map(simulation -> Html.of(
                        "div",
                        Html.of(
                                "p",
                                String.format(
                                        Locale.ROOT,
                                        "Plays that ended: %,d. Plays that got stuck: %,d. Plays given up as too long: %,d.",
                                        simulation.plays(),
                                        simulation.deadlocks(),
                                        simulation.abandoned())),
                        simulation.plays() == 0 ? Html.NOTHING : of(simulation.spread(), roles)))
                .orElseGet(() -> Html.of(
                        "p class=\"unknown\"",
                        "It stopped because " + attempt.failure().orElseThrow() + "."));
    }

    private static Html of(Simulation.Spread spread, List<String> roles) {
        return Html.of(
                "div class=\"charts\"",
                histogram("Moves in a play", spread.lengths()),
                IntStream.range(0, roles.size())
                        .filter(role -> !spread.scores().get(role).isEmpty())
                        .mapToObj(role -> histogram(
                                "Score of " + roles.get(role), spread.scores().get(role))));
    }

    private static Html histogram(String title, Map<Integer, Long> counts) {
        long least = Collections.min(counts.keySet());
        long most = Collections.max(counts.keySet());
        long step = counts.size() <= MAX_BARS ? 1 : (most - least) / MAX_BARS + 1;
        Map<Long, Long> bars = new TreeMap<>();
        counts.forEach((value, count) -> bars.merge(value - (value - least) % step, count, Long::sum));
        long total = counts.values().stream().mapToLong(Long::longValue).sum();
        long highest = Collections.max(bars.values());
        double mean = counts.entrySet().stream()
                        .mapToDouble(one -> (double) one.getKey() * one.getValue())
                        .sum()
                / total;
        return Html.of(
                "figure",
                Html.of(
                        "figcaption",
                        Html.of("b", title),
                        String.format(
                                Locale.ROOT, ": mean %.1f in %,d %s", mean, total, total == 1 ? "play" : "plays")),
                Html.of(
                        "table",
                        bars.entrySet().stream()
                                .map(bar -> Html.of(
                                        "tr",
                                        Html.of(
                                                "th",
                                                step == 1 || bar.getKey() == most
                                                        ? bar.getKey()
                                                        : bar.getKey() + "–" + Math.min(most, bar.getKey() + step - 1)),
                                        Html.of(
                                                "td class=\"track\"",
                                                Html.of("div class=\"bar\" style=\"width:"
                                                        + Math.max(1, 100 * bar.getValue() / highest) + "%\"")),
                                        Html.of("td", String.format(Locale.ROOT, "%,d", bar.getValue()))))));
    }
}
