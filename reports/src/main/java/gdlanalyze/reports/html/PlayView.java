package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Grid;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A witness as states to step through, drawn on the boards where there are any. What a move changed is marked. */
final class PlayView {
    private static final int MAX_STATES = 300;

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
                .filter(Grid::canDraw)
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
                        + game.spelling().ofJointMove(game.roles(), play.moves().get(moves - 1)) + loop;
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
                                .map(fluent -> Html.of(
                                        before.contains(fluent) ? "code" : "code class=\"new\"",
                                        game.spelling().of(fluent)))));
    }

    private Html board(Layout.Board board, List<Struct> fluents, Set<Struct> before) {
        Grid grid = Grid.of(board, fluents);
        Spelling spelling = game.spelling();
        return Html.of(
                "table class=\"board\"",
                Html.of("caption", spelling.of(board.mutex().family().name().name())),
                grid.rows().stream()
                        .map(row -> Html.of(
                                "tr",
                                Html.of("th", spelling.of(row.label()).stream()),
                                row.cells().stream()
                                        .map(cell -> Html.of(
                                                "td class=\""
                                                        + (!cell.isOnBoard()
                                                                ? "off"
                                                                : before.containsAll(cell.fluents()) ? "" : "new")
                                                        + "\"",
                                                cell.contents().stream()
                                                        .map(value -> Html.of(
                                                                "span class=\"c"
                                                                        + Math.floorMod(
                                                                                board.contents()
                                                                                        .indexOf(value),
                                                                                6)
                                                                        + "\""
                                                                        + Html.attribute("title", spelling.of(value)),
                                                                spelling.of(value))))))),
                Html.of(
                        "tr",
                        Html.of("th"),
                        spelling.of(grid.columns()).stream().map(column -> Html.of("th", column))));
    }
}
