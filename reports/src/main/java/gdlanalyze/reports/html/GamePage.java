package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.reports.api.ChangeText;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.Reasons;
import gdlanalyze.reports.api.RepairText;
import gdlanalyze.reports.api.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of a page that is about one game. */
final class GamePage {
    private static final int MAX_LINES = 5000;

    private final GameReport game;
    private final String id;
    private final PlayView plays;

    GamePage(GameReport game, String id) {
        this.game = game;
        this.id = id;
        this.plays = new PlayView(game);
    }

    Html build() {
        Digest digest = new Digest(game);
        return Html.of(
                "article id=\"" + id + "\"",
                Html.of("a class=\"back\" href=\"#index\"", "All games"),
                Html.of("h1", game.path()),
                Html.of("p class=\"dim\"", summary()),
                Wording.undecided(game).map(what -> Html.of("p class=\"finding warning\"", what)),
                section(
                        "Verdicts",
                        game.properties().isEmpty()
                                ? Stream.empty()
                                : Stream.of(Html.of(
                                        "table", game.properties().stream().map(this::verdict)))),
                section(
                        "Claims",
                        game.claims().isEmpty()
                                ? Stream.empty()
                                : Stream.of(Html.of(
                                        "table",
                                        game.claims().stream()
                                                .map(claim -> row(
                                                        claim.title(),
                                                        Html.of(
                                                                "span class=\"badge "
                                                                        + claim.verdict()
                                                                                .id() + "\"",
                                                                claim.verdict().id()),
                                                        claim.verdict(),
                                                        new Reasons(game).of(claim)))))),
                section(
                        "Comparison",
                        game.change().stream()
                                .map(change -> new ChangeText(game, change))
                                .map(change -> Html.of(
                                        "div",
                                        Html.of("p", change.headline()),
                                        Wording.shownPlay(game).map(plays::of),
                                        table(change.rows())))),
                section("Findings", game.findings().stream().map(this::finding)),
                section("Repairs", game.repairs().stream().map(repairs -> repairs(new RepairText(game, repairs)))),
                Html.of("div", digest.parts(false).stream().map(part -> section(part.title(), table(part.rows())))),
                section(
                        "Random play",
                        game.simulation().flatMap(Attempt::result).stream()
                                .filter(simulation -> simulation.plays() > 0)
                                .map(simulation -> Charts.spread(simulation.spread(), game.roles()))),
                section(
                        "Dependencies",
                        game.insights().illustrations().stream().map(drawn -> Charts.dependencies(drawn.strata()))),
                section("Source", Stream.of(source(game.source(), 0))),
                section(
                        "Spec",
                        game.spec().stream().map(spec -> source(spec.file().source(), spec.linesBefore()))));
    }

    static Html badge(PropertyVerdict claim) {
        boolean optional = claim.property() == Property.STRONG_WINNABILITY || claim.property() == Property.MONOTONICITY;
        String verdict = claim.verdict().id();
        return Html.of(
                "span class=\"badge " + (optional && verdict.equals("violated") ? "plain" : verdict) + "\"", verdict);
    }

    private String summary() {
        return (game.roles().isEmpty()
                        ? "Not a valid game"
                        : "Roles: " + game.spelling().of(game.roles()).stream().collect(Collectors.joining(", ")))
                + game.grounding()
                        .flatMap(Attempt::result)
                        .map(size -> " · " + size.fluents() + " fluents, " + size.moves() + " moves")
                        .orElse("")
                + game.stateSpace()
                        .filter(space -> space.states() > 0)
                        .map(space -> String.format(
                                Locale.ROOT, " · %s%,d states", space.complete() ? "" : "at least ", space.states()))
                        .orElse("");
    }

    private static Html section(String title, Stream<Html> content) {
        List<Html> parts = content.toList();
        return parts.isEmpty() ? Html.NOTHING : Html.of("section", Html.of("h2", title), parts.stream());
    }

    private static Stream<Html> table(List<Digest.Row> rows) {
        return rows.isEmpty()
                ? Stream.empty()
                : Stream.of(Html.of(
                        "table class=\"rows\"",
                        rows.stream()
                                .map(row -> Html.of("tr", Html.of("th", row.label()), Html.of("td", row.text())))));
    }

    private Html verdict(PropertyVerdict one) {
        return row(
                one.property().id()
                        + one.role().stream()
                                .mapToObj(role ->
                                        " " + game.spelling().of(game.roles().get(role)))
                                .collect(Collectors.joining()),
                badge(one),
                one.verdict(),
                new Reasons(game).of(one));
    }

    private Html row(String name, Html badge, Verdict verdict, String reason) {
        Optional<WitnessValidator.Witness> play =
                verdict instanceof Verdict.Decided decided ? decided.witness() : Optional.empty();
        return Html.of(
                "tr",
                Html.of("th", name),
                Html.of("td", badge),
                Html.of(
                        "td",
                        reason,
                        play.map(witness -> Html.of(
                                "details",
                                Html.of(
                                        "summary",
                                        "a play of "
                                                + Places.moves(witness.play().length())),
                                plays.of(witness))),
                        Html.of("details class=\"dim\"", Html.of("summary", "method"), Reasons.method(verdict))));
    }

    private Html finding(Finding finding) {
        Diagnostic diagnostic = finding.diagnostic();
        return Html.of(
                "div class=\"finding " + diagnostic.severity().id() + "\"",
                Html.of(
                        "p",
                        Html.of("b", finding.check().id()),
                        " ",
                        link(diagnostic.span()),
                        ": ",
                        diagnostic.message()),
                Wording.places(finding).stream()
                        .map(related -> Html.of("p class=\"dim\"", link(related.span()), ": ", related.message())),
                finding.witness().map(plays::of),
                finding.contrast().map(plays::of));
    }

    private static Html repairs(RepairText text) {
        return Html.of(
                "div",
                Html.of("p", text.headline()),
                Html.of(
                        "ol",
                        text.repairs().found().stream()
                                .map(repair -> Html.of(
                                        "li",
                                        Html.of("p", repair.description()),
                                        text.edits(repair).stream()
                                                .map(edit -> Html.of(
                                                        "pre",
                                                        "line " + edit.line() + "\n",
                                                        edit.old().stream().map(line -> Html.of("del", line + "\n")),
                                                        edit.lines().stream()
                                                                .map(line -> Html.of("ins", line + "\n")))),
                                        Html.of("p class=\"dim\"", text.evidence(repair))))));
    }

    private Html link(Span span) {
        GameReport.Place place = game.place(span);
        return Html.of(
                "a href=\"#" + id + "-" + span.line() + "\"",
                "line " + place.span().line() + (place.span().equals(span) ? "" : " of the spec"));
    }

    /** The findings count the lines of a spec on from those {@code before} it. */
    private Html source(String source, int before) {
        SourceText text = new SourceText(source);
        Map<Integer, List<Finding>> marks = new HashMap<>();
        game.findings().stream()
                .filter(finding -> game.place(finding).source().equals(source))
                .forEach(finding -> IntStream.rangeClosed(
                                finding.diagnostic().span().line(),
                                Math.min(
                                        before + MAX_LINES,
                                        finding.diagnostic().span().endLine()))
                        .forEach(line -> marks.computeIfAbsent(line, unused -> new ArrayList<>())
                                .add(finding)));
        return Html.of(
                "div class=\"source\"",
                IntStream.rangeClosed(before + 1, before + Math.min(MAX_LINES, text.lines()))
                        .mapToObj(line -> {
                            List<Finding> here = marks.getOrDefault(line, List.of());
                            String style = here.stream()
                                            .map(finding -> finding.diagnostic().severity())
                                            .sorted()
                                            .findFirst()
                                            .map(Severity::id)
                                            .orElse("")
                                    + (here.stream()
                                                    .anyMatch(finding ->
                                                            finding.check().group() == Check.Group.DEAD_CODE)
                                            ? " dead"
                                            : "");
                            return Html.of(
                                    "div id=\"" + id + "-" + line + "\" class=\"" + style + "\"",
                                    Html.of("i", line - before),
                                    Html.of("code", text.line(line - before)),
                                    here.stream()
                                            .filter(finding ->
                                                    finding.diagnostic().span().endLine() == line)
                                            .map(finding -> Html.of(
                                                    "small",
                                                    finding.check().id() + ": "
                                                            + finding.diagnostic()
                                                                    .message())));
                        }),
                text.lines() > MAX_LINES ? "and " + (text.lines() - MAX_LINES) + " more lines" : "");
    }
}
