package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A witness as states to step through, drawn on the boards where there are any. What a move changed is marked. */
final class PlayView {
    private static final int MAX_STATES = 300;
    private static final int MAX_PLACES = 900;

    private final GameReport game;
    private final List<Layout.Board> boards;

    PlayView(GameReport game) {
        this.game = game;
        this.boards = game
                .insights()
                .structure()
                .flatMap(structure -> structure.dynamics().result())
                .stream()
                .flatMap(found -> found.layout().boards().stream())
                .filter(board -> board.axes().size() <= 2
                        && board.mutex().family().places().size() <= MAX_PLACES)
                .toList();
    }

    Html of(WitnessValidator.Witness witness) {
        Play play = witness.play();
        List<List<Struct>> states = game.insights()
                .illustrations()
                .map(drawn -> drawn.states().get(play))
                .orElse(List.of(witness.lastState()));
        int skipped = play.length() + 1 - states.size();
        int first = Math.max(0, states.size() - MAX_STATES);
        return Html.of(
                "div class=\"play\"",
                Html.of(
                        "div class=\"controls\"",
                        Html.of("button data-step=\"-1\" aria-label=\"Back\"", "←"),
                        Html.of("button data-step=\"1\" aria-label=\"Forward\"", "→")),
                IntStream.range(first, states.size())
                        .mapToObj(at -> Html.of(
                                "div class=\"state\"" + (at == states.size() - 1 ? "" : " hidden"),
                                Html.of("p", caption(play, at + skipped)),
                                state(
                                        states.get(at),
                                        at == 0 ? Set.copyOf(states.get(0)) : Set.copyOf(states.get(at - 1))))));
    }

    private String caption(Play play, int moves) {
        String loop = play.loopStart().isPresent() && moves == play.length()
                ? "; this is the state after move " + play.loopStart().getAsInt() + " again"
                : "";
        return moves == 0
                ? "The initial state"
                : "After move " + moves + " of " + play.length() + ": "
                        + IntStream.range(0, game.roles().size())
                                .mapToObj(role -> game.roles().get(role) + " "
                                        + play.moves().get(moves - 1).get(role))
                                .collect(Collectors.joining(", "))
                        + loop;
    }

    private Html state(List<Struct> fluents, Set<Struct> before) {
        Set<Signature> drawn =
                boards.stream().map(board -> board.mutex().family().name()).collect(Collectors.toSet());
        return Html.of(
                "div class=\"view\"",
                boards.stream().map(board -> board(board, fluents, before)),
                Html.of(
                        "p class=\"fluents\"",
                        fluents.stream()
                                .filter(fluent -> !drawn.contains(fluent.signature()))
                                .map(fluent ->
                                        Html.of(before.contains(fluent) ? "code" : "code class=\"new\"", fluent))));
    }

    private static Html board(Layout.Board board, List<Struct> fluents, Set<Struct> before) {
        Family family = board.mutex().family();
        Map<List<Term>, List<Struct>> held = fluents.stream()
                .filter(fluent -> fluent.signature().equals(family.name()))
                .collect(Collectors.groupingBy(family::placeOf));
        List<Term> across = board.axes().get(0).values();
        List<List<Term>> down = new ArrayList<>(
                board.axes().size() == 1
                        ? List.of(List.of())
                        : board.axes().get(1).values().stream().map(List::of).toList());
        // As in a diagram of chess or Connect Four, the second coordinate grows upwards.
        Collections.reverse(down);
        return Html.of(
                "table class=\"board\"",
                Html.of("caption", family.name().name()),
                down.stream()
                        .map(row -> Html.of(
                                "tr",
                                Html.of("th", row.stream()),
                                across.stream().map(column -> {
                                    List<Term> place = Stream.concat(Stream.of(column), row.stream())
                                            .toList();
                                    List<Struct> here = held.getOrDefault(place, List.of());
                                    List<Term> contents = here.stream()
                                            .map(fluent -> fluent.arg(family.content()))
                                            .filter(value -> !board.empty().equals(Optional.of(value)))
                                            .toList();
                                    return Html.of(
                                            "td class=\""
                                                    + (!family.places().containsKey(place)
                                                            ? "off"
                                                            : before.containsAll(here) ? "" : "new")
                                                    + "\"",
                                            contents.stream()
                                                    .map(value -> Html.of(
                                                            "span class=\"c"
                                                                    + Math.floorMod(
                                                                            board.contents()
                                                                                    .indexOf(value),
                                                                            6) + "\"" + Html.attribute("title", value),
                                                            value)));
                                }))),
                Html.of("tr", Html.of("th"), across.stream().map(column -> Html.of("th", column))));
    }
}
