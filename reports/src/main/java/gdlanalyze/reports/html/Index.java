package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.Headline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The list of a folder's games, the gravest first, with counts and a filter. */
final class Index {
    private static final List<String> FIGURES = List.of("errors", "warnings", "notes", "undecided", "roles", "states");

    /** {@code cells} name the game and its verdict. A figure that is not known is empty. */
    private record Entry(Headline.Status status, boolean hasUndecided, List<Html> cells, List<String> figures) {
        Html row(List<Integer> columns) {
            return Html.of(
                    "tr data-status=\"" + Digest.name(status) + "\"",
                    cells.stream(),
                    columns.stream().map(at -> Html.of("td data-label=\"" + FIGURES.get(at) + "\"", figures.get(at))));
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    void add(GameReport game, String id) {
        Headline headline = Headline.of(game);
        String status = Digest.name(headline.status());
        List<String> figures = List.of(
                String.valueOf(game.count(Severity.ERROR)),
                String.valueOf(game.count(Severity.WARNING)),
                String.valueOf(game.count(Severity.NOTE)),
                String.valueOf(game.undecided().size()),
                String.valueOf(game.roles().size()),
                game.stateSpace()
                        .filter(StateSpace::complete)
                        .map(space -> String.valueOf(space.states()))
                        .orElse(""));
        entries.add(new Entry(
                headline.status(),
                !game.undecided().isEmpty(),
                List.of(
                        Html.of(
                                "td",
                                Html.of("a href=\"#" + id + "\"", game.path()),
                                headline.status().compareTo(Headline.Status.UNDECIDED) <= 0
                                        ? Html.of("p class=\"dim\"", headline.sentence())
                                        : Html.NOTHING),
                        Html.of(
                                "td data-key=\"" + headline.status().ordinal() + "\"",
                                Html.of(
                                        "span class=\"badge " + status + "\"",
                                        headline.status().words()))),
                figures));
    }

    Html build(String title, int failures) {
        List<Headline.Status> present = Stream.of(Headline.Status.values())
                .filter(status ->
                        count(status) > 0 || status == Headline.Status.BROKEN || status == Headline.Status.UNDECIDED)
                .toList();
        long partly = entries.stream()
                .filter(entry -> entry.status() != Headline.Status.UNDECIDED && entry.hasUndecided())
                .count();
        List<Integer> columns = IntStream.range(0, FIGURES.size())
                .filter(at -> entries.stream()
                        .anyMatch(entry -> !entry.figures().get(at).isEmpty()))
                .boxed()
                .toList();
        Stream<String> heads =
                Stream.concat(Stream.of("game", "verdict"), columns.stream().map(FIGURES::get));
        return Html.of(
                "nav id=\"index\"",
                Html.of("h1", title),
                Html.of(
                        "p class=\"headline\"",
                        present.stream()
                                .map(status -> count(status) + " " + status.words())
                                .collect(Collectors.joining(", ")),
                        failures == 0 ? "." : ", and " + failures + " not analysed."),
                partly == 0
                        ? Html.NOTHING
                        : Html.of(
                                "p class=\"unknown\"",
                                "Besides the undecided games, " + partly + (partly == 1 ? " has" : " have")
                                        + " an undecided property, claim or lint rule."),
                Html.of(
                        "p class=\"filter\"",
                        Html.single(
                                "input type=\"search\" autocomplete=\"off\" placeholder=\"Filter\" aria-label=\"Filter by name or reason\""),
                        Html.of(
                                "select autocomplete=\"off\" aria-label=\"Verdict\"",
                                Html.of("option value=\"\"", "every verdict"),
                                present.stream()
                                        .map(status -> Html.of(
                                                "option value=\"" + Digest.name(status) + "\"", status.words()))),
                        Html.of("output")),
                Html.of(
                        "table class=\"sortable\"",
                        Html.of("thead", Html.of("tr", heads.map(head -> Html.of("th", Html.of("button", head))))),
                        Html.of(
                                "tbody",
                                entries.stream()
                                        .sorted(Comparator.comparing(Entry::status))
                                        .map(entry -> entry.row(columns)))));
    }

    private long count(Headline.Status status) {
        return entries.stream().filter(entry -> entry.status() == status).count();
    }
}
