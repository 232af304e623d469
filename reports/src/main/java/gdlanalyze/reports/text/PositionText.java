package gdlanalyze.reports.text;

import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.analyses.model.machine.Position;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Grid;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows a play that is made by hand: the state on its boards, what a move changed, and the moves to pick from. */
public record PositionText(Spelling spelling, List<Struct> roles, List<Layout.Board> boards, boolean colour) {
    private static final int VALUE_COLUMN = 12;

    /** The fluents that {@code before} lacks stand out. */
    public String state(Position position, List<Struct> before) {
        Page page = new Page(colour);
        Set<Struct> old = Set.copyOf(before);
        Set<Struct> left = new LinkedHashSet<>(position.fluents());
        boards.stream().filter(Grid::canDraw).forEach(board -> {
            Grid grid = Grid.of(board, position.fluents());
            draw(page, board, grid, old);
            grid.rows()
                    .forEach(row -> row.cells().forEach(cell -> cell.fluents().forEach(left::remove)));
        });
        terms(page, "state", left);
        for (int role = 0; role < roles.size(); role++) {
            String name = spelling.of(roles.get(role));
            List<Struct> goals = position.goals().get(role);
            if (position.terminal() && !(goals.isEmpty() && roles.get(role).equals(Keywords.RANDOM))) {
                page.add("  " + name
                                + (goals.isEmpty()
                                        ? " has no score"
                                        : " scores " + String.join(" and ", spelling.of(goals))))
                        .end();
            } else if (!position.terminal() && position.legal().get(role).isEmpty()) {
                page.add(Page.Style.RED, "  " + name + " has no legal move, and the game is not over")
                        .end();
            }
        }
        return position.terminal()
                ? page.add(Page.Style.BOLD, "The game is over.").end().toString()
                : page.toString();
    }

    /** A joint move, by its number, and what it changed. {@code percepts} has a list for each role. */
    public String move(
            int number, List<Struct> joint, List<Struct> before, List<Struct> after, List<List<Struct>> percepts) {
        Page page = new Page(colour)
                .add(Page.Style.BOLD, number + ". " + spelling.ofJointMove(roles, joint))
                .end();
        terms(
                page,
                "added",
                after.stream()
                        .filter(Predicate.not(Set.copyOf(before)::contains))
                        .toList());
        terms(
                page,
                "removed",
                before.stream()
                        .filter(Predicate.not(Set.copyOf(after)::contains))
                        .toList());
        IntStream.range(0, percepts.size())
                .forEach(role -> terms(page, spelling.of(roles.get(role)) + " sees", percepts.get(role)));
        return page.toString();
    }

    /** The legal moves of a role, by number. */
    public String options(int role, List<Struct> moves) {
        Page page = new Page(colour)
                .add(spelling.of(roles.get(role)) + " to move:")
                .end()
                .tab(2);
        return page.flow(IntStream.range(0, moves.size())
                        .mapToObj(i -> (i + 1) + ": " + spelling.of(moves.get(i)) + (i + 1 < moves.size() ? " " : ""))
                        .toList())
                .toString();
    }

    private void terms(Page page, String label, Collection<Struct> terms) {
        if (!terms.isEmpty()) {
            page.add(Page.Style.DIM, "  " + label).tab(VALUE_COLUMN).flow(spelling.of(terms));
        }
    }

    private void draw(Page page, Layout.Board board, Grid grid, Set<Struct> old) {
        int width = 2
                + Stream.concat(
                                spelling.of(grid.columns()).stream(),
                                grid.rows().stream()
                                        .flatMap(row -> row.cells().stream())
                                        .map(this::text))
                        .mapToInt(String::length)
                        .max()
                        .orElse(1);
        int margin = 4
                + grid.rows().stream()
                        .flatMap(row -> spelling.of(row.label()).stream())
                        .mapToInt(String::length)
                        .max()
                        .orElse(0);
        page.add(
                        Page.Style.DIM,
                        "  " + spelling.of(board.mutex().family().name().name()))
                .end();
        for (Grid.Row row : grid.rows()) {
            page.add(Page.Style.DIM, "  " + String.join("", spelling.of(row.label())));
            for (int i = 0; i < row.cells().size(); i++) {
                Grid.Cell cell = row.cells().get(i);
                page.tab(margin + i * width)
                        .add(old.containsAll(cell.fluents()) ? Page.Style.PLAIN : Page.Style.YELLOW, text(cell));
            }
            page.end();
        }
        IntStream.range(0, grid.columns().size())
                .forEach(i -> page.tab(margin + i * width)
                        .add(Page.Style.DIM, spelling.of(grid.columns().get(i))));
        page.end();
    }

    private String text(Grid.Cell cell) {
        return cell.contents().isEmpty() ? cell.isOnBoard() ? "." : "" : String.join("+", spelling.of(cell.contents()));
    }
}
