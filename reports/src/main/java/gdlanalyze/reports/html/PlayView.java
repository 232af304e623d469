package gdlanalyze.reports.html;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Grid;
import gdlanalyze.reports.api.ShownPlay;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A play as a list of moves and states to step through, drawn on the boards where there are any. What a move changed is marked. */
final class PlayView {
    private static final int MAX_STATES = 300;
    private static final int MAX_MOVES = 2000;

    private final GameReport game;
    private final List<BoardView> boards;

    PlayView(GameReport game) {
        this.game = game;
        this.boards = game.insights().illustrations().stream()
                .flatMap(drawn -> drawn.boards().stream())
                .filter(Grid::canDraw)
                .map(board -> new BoardView(board, game.spelling()))
                .toList();
    }

    /** A state alone. */
    Html of(List<Struct> state) {
        return Html.of("div", state(state, state), boards.stream().map(board -> board.legend(List.of(state))));
    }

    Html of(ShownPlay shown) {
        Play play = shown.witness().play();
        List<List<Struct>> states = game.insights()
                .illustrations()
                .map(drawn -> drawn.states().get(play))
                .orElse(List.of(shown.witness().lastState()));
        int unknown = play.length() + 1 - states.size();
        int first = unknown + Math.max(0, states.size() - MAX_STATES);
        return Html.of(
                "div class=\"play\" tabindex=\"0\" role=\"group\" aria-label=\"A play. The arrow keys, Home and End step through it.\"",
                first == play.length() ? Html.NOTHING : controls(first, play.length()),
                Html.of(
                        "div class=\"states\"",
                        IntStream.rangeClosed(first, play.length())
                                .mapToObj(moves -> Html.of(
                                        "div class=\"state\" data-at=\"" + moves + "\""
                                                + (moves == play.length() ? "" : " hidden"),
                                        caption(shown, moves),
                                        state(
                                                states.get(moves - unknown),
                                                states.get(Math.max(0, moves - unknown - 1))))),
                        boards.stream().map(board -> board.legend(states)),
                        first == play.length()
                                ? Html.NOTHING
                                : Html.of(
                                        "p class=\"dim\"",
                                        "Marked: what the move ",
                                        Html.of("ins", "added"),
                                        " and what it ",
                                        Html.of("del", "removed"),
                                        "."),
                        first == 0
                                ? Html.NOTHING
                                : Html.of(
                                        "p class=\"dim\"",
                                        "The states before move " + first
                                                + " are not drawn; 'replay' shows them all.")),
                moves(shown, first));
    }

    private static Html controls(int first, int last) {
        return Html.of(
                "div class=\"controls\"",
                Html.of("button data-go=\"first\"", "First"),
                Html.of("button data-go=\"back\"", "Back"),
                Html.single("input type=\"range\" aria-label=\"Move\" autocomplete=\"off\" min=\"" + first + "\" max=\""
                        + last + "\" value=\"" + last + "\""),
                Html.of("button data-go=\"next\" disabled", "Next"),
                Html.of("button data-go=\"last\" disabled", "Last"));
    }

    private Html moves(ShownPlay shown, int firstDrawn) {
        Play play = shown.witness().play();
        int first = Math.max(1, play.length() - MAX_MOVES + 1);
        Spelling spelling = game.spelling();
        return play.length() == 0 && shown.stuck().isEmpty()
                ? Html.NOTHING
                : Html.of(
                        "div class=\"moves\"",
                        Html.of(
                                "table",
                                Html.of(
                                        "thead",
                                        Html.of(
                                                "tr",
                                                Html.of("th", first > 1 ? "from " + first : "move"),
                                                spelling.of(game.roles()).stream()
                                                        .map(role -> Html.of("th", role)))),
                                Html.of(
                                        "tbody",
                                        IntStream.rangeClosed(first, play.length())
                                                .mapToObj(move -> Html.of(
                                                        "tr" + (move >= firstDrawn ? " data-at=\"" + move + "\"" : "")
                                                                + (move
                                                                                > play.loopStart()
                                                                                        .orElse(play.length())
                                                                        ? " class=\"loop\""
                                                                        : "")
                                                                + (move == play.length()
                                                                        ? " aria-current=\"step\""
                                                                        : ""),
                                                        Html.of("th", move),
                                                        play.moves().get(move - 1).stream()
                                                                .map(one -> Html.of(
                                                                        "td",
                                                                        spelling.isIdle(one)
                                                                                ? ""
                                                                                : spelling.of(one))))),
                                        shown.stuck().stream()
                                                .mapToObj(stuck -> Html.of(
                                                        "tr",
                                                        Html.of("th"),
                                                        IntStream.range(
                                                                        0,
                                                                        game.roles()
                                                                                .size())
                                                                .mapToObj(role -> role == stuck
                                                                        ? Html.of("td class=\"stuck\"", "no legal move")
                                                                        : Html.of("td")))))));
    }

    private Html caption(ShownPlay shown, int moves) {
        Play play = shown.witness().play();
        boolean isLast = moves == play.length();
        return Html.of(
                "p class=\"caption\"",
                moves == 0
                        ? "The initial state."
                        : "After move " + moves + " of " + play.length() + ": "
                                + game.spelling()
                                        .ofJointMove(game.roles(), play.moves().get(moves - 1)) + ".",
                shown.stuck().stream()
                        .filter(role -> isLast)
                        .mapToObj(role -> Html.of(
                                "span class=\"stuck\"",
                                " Now " + game.spelling().of(game.roles().get(role)) + " has no legal move.")),
                play.loopStart().stream()
                        .filter(start -> isLast)
                        .mapToObj(start -> Html.of(
                                "span class=\"loop\"",
                                " This is the " + (start == 0 ? "initial state" : "state after move " + start)
                                        + " again, so "
                                        + (start + 1 == moves
                                                ? "move " + moves
                                                : "moves " + (start + 1) + " to " + moves)
                                        + " can repeat for ever.")));
    }

    private Html state(List<Struct> fluents, List<Struct> before) {
        Set<Signature> drawn = boards.stream()
                .map(view -> view.board().mutex().family().name())
                .collect(Collectors.toSet());
        Set<Struct> earlier = Set.copyOf(before);
        Set<Struct> now = Set.copyOf(fluents);
        return Html.of(
                "div class=\"view\"",
                boards.stream().map(board -> board.of(fluents, before)),
                Html.of(
                        "p class=\"fluents\"",
                        fluents.isEmpty() ? "No fluent is true. " : "",
                        fluents.stream()
                                .filter(fluent -> !drawn.contains(fluent.signature()))
                                .map(fluent -> Html.of(
                                        earlier.contains(fluent) ? "span" : "ins",
                                        game.spelling().of(fluent))),
                        before.stream()
                                .filter(fluent -> !drawn.contains(fluent.signature()) && !now.contains(fluent))
                                .map(fluent -> Html.of("del", game.spelling().of(fluent)))));
    }
}
