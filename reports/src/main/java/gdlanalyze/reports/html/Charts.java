package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Strata;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Draws histograms and the dependency graph as SVG. */
final class Charts {
    private static final int BARS = 34;
    private static final int BAR = 9;
    private static final int HEIGHT = 90;
    private static final int COLUMN = 150;
    private static final int ROW = 30;
    private static final int BOX = 116;
    private static final int MAX_LABEL = 16;

    private Charts() {}

    static Html spread(Simulation.Spread spread, List<Struct> roles) {
        return Html.of(
                "div class=\"charts\"",
                histogram(
                        "Moves in a play",
                        spread.lengths(),
                        Collections.min(spread.lengths().keySet()),
                        Collections.max(spread.lengths().keySet())),
                IntStream.range(0, roles.size())
                        .filter(role -> !spread.scores().get(role).isEmpty())
                        .mapToObj(role -> histogram(
                                "Score of " + roles.get(role), spread.scores().get(role), 0, Scores.BEST)));
    }

    private static Html histogram(String title, Map<Integer, Long> counts, int least, int most) {
        int step = (most - least) / BARS + 1;
        long[] bars = new long[(most - least) / step + 1];
        counts.forEach((value, count) -> bars[(value - least) / step] += count);
        long highest = Arrays.stream(bars).max().orElse(1);
        long total = Arrays.stream(bars).sum();
        int width = BARS * BAR / bars.length;
        return Html.of(
                "figure",
                Html.of("figcaption", title),
                Html.of(
                        "svg role=\"img\" width=\"" + BARS * BAR + "\" height=\"" + (HEIGHT + 18) + "\"",
                        IntStream.range(0, bars.length)
                                .filter(bar -> bars[bar] > 0)
                                .mapToObj(bar -> {
                                    long height = Math.max(1, bars[bar] * HEIGHT / highest);
                                    return Html.of(
                                            "rect class=\"bar\""
                                                    + box((long) bar * width, HEIGHT - height, width - 1, height),
                                            Html.of(
                                                    "title",
                                                    (step > 1 ? "from " : "") + (least + bar * step) + ": "
                                                            + Math.round(100.0 * bars[bar] / total)
                                                            + "% of the plays"));
                                }),
                        Html.of("text x=\"0\" y=\"" + (HEIGHT + 14) + "\"", least),
                        Html.of(
                                "text text-anchor=\"end\" x=\"" + bars.length * width + "\" y=\"" + (HEIGHT + 14)
                                        + "\"",
                                most)));
    }

    /** Each relation stands to the right of what it reads. */
    static Html dependencies(Strata strata) {
        Map<Signature, Integer> rows = new HashMap<>();
        Map<Integer, Integer> filled = new HashMap<>();
        strata.relations()
                .forEach(relation -> rows.put(relation, filled.merge(strata.depth(relation), 1, Integer::sum) - 1));
        ToIntFunction<Signature> x = relation -> 2 + COLUMN * strata.depth(relation);
        ToIntFunction<Signature> y = relation -> 2 + ROW * rows.getOrDefault(relation, 0);
        return Html.of(
                "div class=\"graph\"",
                Html.of(
                        "p class=\"dim\"",
                        "Each relation stands to the right of those it reads. A dashed line is a negation."),
                Html.of(
                        "svg role=\"img\" width=\"" + COLUMN * (Collections.max(filled.keySet()) + 1) + "\" height=\""
                                + (ROW * Collections.max(filled.values()) + 4) + "\"",
                        strata.edges().stream().map(edge -> {
                            int fromX = x.applyAsInt(edge.read()) + BOX;
                            int toX = x.applyAsInt(edge.reader());
                            int fromY = y.applyAsInt(edge.read()) + 11;
                            int toY = y.applyAsInt(edge.reader()) + 11;
                            return Html.of(String.format(
                                    Locale.ROOT,
                                    "path class=\"%s\" d=\"M%d %d C%d %d %d %d %d %d\"",
                                    edge.positive() ? "edge" : "edge negated",
                                    fromX,
                                    fromY,
                                    fromX + 30,
                                    fromY,
                                    toX - 30,
                                    toY,
                                    toX,
                                    toY));
                        }),
                        strata.relations().stream()
                                .map(relation -> Html.of(
                                        "g",
                                        Html.of("title", relation + ", stratum " + strata.stratum(relation)),
                                        Html.of("rect rx=\"4\" class=\""
                                                + (Keywords.ALL.contains(relation) ? "node keyword" : "node") + "\""
                                                + box(x.applyAsInt(relation), y.applyAsInt(relation), BOX, 22)),
                                        Html.of(
                                                "text x=\"" + (x.applyAsInt(relation) + 6) + "\" y=\""
                                                        + (y.applyAsInt(relation) + 15) + "\"",
                                                relation.name().length() > MAX_LABEL
                                                        ? relation.name().substring(0, MAX_LABEL - 1) + "…"
                                                        : relation.name())))));
    }

    private static String box(long x, long y, long width, long height) {
        return " x=\"" + x + "\" y=\"" + y + "\" width=\"" + width + "\" height=\"" + height + "\"";
    }
}
