package gdlanalyze.reports.html;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.reports.api.Grid;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws a board in even cells. Each content has a shape and a colour of its own, which say nothing about its name. */
record BoardView(Layout.Board board, Spelling spelling) {
    // These have no common factor, so that as many contents as their product look different.
    private static final int SHAPES = 6;
    private static final int COLOURS = 7;
    private static final int SHORT = 3;

    /** What differs from the state {@code before} is marked. */
    Html of(List<Struct> fluents, List<Struct> before) {
        Grid grid = Grid.of(board, fluents);
        Grid earlier = Grid.of(board, before);
        List<String> columns = spelling.of(grid.columns());
        boolean upright = columns.stream().anyMatch(label -> label.length() > SHORT);
        return Html.of(
                "div class=\"scroll\"",
                Html.of(
                        "table class=\"board\" style=\"--columns:" + columns.size() + "\"",
                        Html.of("caption", name()),
                        IntStream.range(0, grid.rows().size())
                                .mapToObj(row ->
                                        row(grid.rows().get(row), earlier.rows().get(row))),
                        Html.of(
                                "tr",
                                Html.of("th"),
                                columns.stream()
                                        .map(label -> Html.of(
                                                upright ? "th class=\"upright\"" : "th", Html.of("span", label))))));
    }

    /** The pieces that stand on the board in any of some states, with their names. */
    Html legend(List<List<Struct>> states) {
        Family family = board.mutex().family();
        Set<Term> used = states.stream()
                .flatMap(List::stream)
                .filter(fluent -> fluent.signature().equals(family.name()))
                .map(fluent -> fluent.arg(family.content()))
                .collect(Collectors.toSet());
        board.empty().ifPresent(used::remove);
        return Html.of(
                "p class=\"legend\"",
                board.contents().stream()
                        .filter(used::contains)
                        .map(value -> Html.of("span", piece(value, "piece"), spelling.of(value))));
    }

    private String name() {
        return spelling.of(board.mutex().family().name().name());
    }

    private Html row(Grid.Row row, Grid.Row earlier) {
        return Html.of(
                "tr",
                Html.of("th", spelling.of(row.label()).stream()),
                IntStream.range(0, row.cells().size())
                        .mapToObj(at -> cell(
                                row.cells().get(at), earlier.cells().get(at).contents())));
    }

    private Html cell(Grid.Cell cell, List<Term> before) {
        List<Term> gone = before.stream()
                .filter(value -> !cell.contents().contains(value))
                .toList();
        String style = !cell.isOnBoard()
                ? "off"
                : (before.containsAll(cell.contents()) ? "" : "added ")
                        + (gone.isEmpty() ? "" : "removed ")
                        + (cell.contents().size() > 1 ? "crowded" : "");
        return Html.of(
                style.isEmpty() ? "td" : "td class=\"" + style.strip() + "\"",
                cell.contents().stream().map(value -> piece(value, "piece")),
                gone.stream().limit(1).map(value -> piece(value, "piece gone")));
    }

    private Html piece(Term value, String style) {
        int number = Math.max(0, board.contents().indexOf(value));
        String name = spelling.of(value);
        String label = name.length() < SHORT || (name.length() == SHORT && TermOrder.isInteger(name))
                ? name
                : name.codePoints()
                        .filter(Character::isLetterOrDigit)
                        .limit(1)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining());
        return Html.of(
                "b class=\"" + style + " s" + number % SHAPES + " c" + number % COLOURS + "\""
                        + Html.attribute("title", name),
                label);
    }
}
