package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Illustrations;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.reports.api.ChangeText;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.Headline;
import gdlanalyze.reports.api.ShownPlay;
import gdlanalyze.reports.api.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The part of a page that is about one game: one sentence, then the errors, then all else. */
final class GamePage {
    private final GameReport game;
    private final String id;
    private final PlayView plays;
    private final SourceView source;

    GamePage(GameReport game, String id) {
        this.game = game;
        this.id = id;
        this.plays = new PlayView(game);
        this.source = new SourceView(game, id);
    }

    Html build() {
        FindingsView findings = new FindingsView(game, source, plays, id);
        VerdictsView verdicts = new VerdictsView(game, plays);
        List<SourceView.Mark> marks = findings.marks();
        boolean isAboutAGoal = game.spec().filter(SpecReport::isGoal).isPresent();
        return Html.of(
                "article id=\"" + id + "\"",
                Html.of("a class=\"back\" href=\"#index\"", "All games"),
                Html.of("h1", game.path()),
                opening(),
                Html.section("The goal", source.wholeSpec(marks).filter(unused -> isAboutAGoal).stream()),
                Html.section("Errors", findings.errors()),
                Html.section("Repairs", findings.repairs()),
                Html.section(
                        "The play that shows it",
                        Wording.shownPlay(game).stream().map(witness -> plays.of(new ShownPlay("", witness)))),
                Html.section(
                        "The two versions",
                        game.change().stream()
                                .flatMap(change -> Stream.concat(
                                        table(new ChangeText(game, change).rows()),
                                        change.oldSource().stream().map(old -> SideBySide.of(game, change, old))))),
                Html.section("Warnings and notes", findings.others()),
                picture(),
                Html.section("Claims", verdicts.claims()),
                Html.section("What every game needs", verdicts.required()),
                Html.section("What a good game may lack", verdicts.optional()),
                new Digest(game).parts(false).stream().map(part -> Html.section(part.title(), table(part.rows()))),
                Html.section(
                        "Random play",
                        game.simulation().stream()
                                .map(simulation ->
                                        Charts.of(simulation, game.spelling().of(game.roles())))),
                Html.section(
                        "Dependencies",
                        game.insights().illustrations().stream()
                                .map(drawn -> new GraphView(drawn.relations(), source, id).build())),
                Html.section("Source", Stream.of(source.wholeGame(marks))),
                Html.section("Spec", source.wholeSpec(marks).filter(unused -> !isAboutAGoal).stream()));
    }

    /** A command that does not judge the game opens with its own answer. */
    private Html opening() {
        Headline headline = Headline.of(game);
        Optional<String> answer = Wording.answer(game)
                .map(text -> game.change().isPresent() && text.startsWith("plays")
                        ? "This game " + text
                        : sentenceCase(text));
        boolean answerLeads = headline.status() == Headline.Status.UNCHECKED && answer.isPresent();
        return Html.of(
                "header",
                answerLeads
                        ? Html.NOTHING
                        : Html.of("p class=\"headline " + Digest.name(headline.status()) + "\"", headline.sentence()),
                answer.map(text -> Html.of(
                        answerLeads ? "p class=\"headline\"" : "p",
                        text + ". ",
                        game.repairs()
                                .filter(repairs -> !repairs.found().isEmpty())
                                .map(repairs -> Html.of("a href=\"#" + id + "-repairs\"", "See the repairs")))),
                Wording.undecided(game).map(what -> Html.of("p class=\"unknown\"", sentenceCase(what) + ".")),
                Html.of("p class=\"dim\"", summary()));
    }

    private static String sentenceCase(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** Where no error shows the board, a won play does, or else the initial state. */
    private Html picture() {
        if (Wording.shownPlay(game).isPresent()
                || game.findings().stream()
                        .anyMatch(finding -> finding.diagnostic().isError()
                                && finding.witness().isPresent())) {
            return Html.NOTHING;
        }
        return game.properties().stream()
                .filter(one -> one.property() == Property.WEAK_WINNABILITY)
                .flatMap(one -> ShownPlay.of(game, one).stream())
                .findFirst()
                .map(play -> Html.section("A play: " + play.title(), Stream.of(plays.of(play))))
                .orElseGet(() -> Html.section(
                        "The initial state",
                        game.insights().illustrations().flatMap(Illustrations::start).stream()
                                .map(plays::of)));
    }

    private String summary() {
        return (game.roles().isEmpty()
                        ? ""
                        : "Roles: " + String.join(", ", game.spelling().of(game.roles())))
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

    private static Stream<Html> table(List<Digest.Row> rows) {
        return rows.isEmpty()
                ? Stream.empty()
                : Stream.of(Html.of(
                        "table class=\"rows\"",
                        rows.stream()
                                .map(row -> Html.of("tr", Html.of("th", row.label()), Html.of("td", row.text())))));
    }
}
