package gdlanalyze.reports.api;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.structure.Layout;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A state on a board of one or two coordinates, in rows from the top. As in a diagram of chess or Connect Four, the second coordinate
 * grows upwards.
 */
public record Grid(List<Term> columns, List<Row> rows) {
    private static final int MAX_PLACES = 900;

    /** Its label is empty on a board of one coordinate. */
    public record Row(List<Term> label, List<Cell> cells) {}

    /** The {@code contents} are those of the {@code fluents}, but for the one that means "empty". */
    public record Cell(boolean isOnBoard, List<Struct> fluents, List<Term> contents) {}

    public static boolean canDraw(Layout.Board board) {
        return board.axes().size() <= 2 && board.mutex().family().places().size() <= MAX_PLACES;
    }

    public static Grid of(Layout.Board board, List<Struct> fluents) {
        Family family = board.mutex().family();
        Map<List<Term>, List<Struct>> held = fluents.stream()
                .filter(fluent -> fluent.signature().equals(family.name()))
                .collect(Collectors.groupingBy(family::placeOf));
        List<Term> across = board.axes().get(0).values();
        List<List<Term>> down = new ArrayList<>(
                board.axes().size() == 1
                        ? List.of(List.of())
                        : board.axes().get(1).values().stream().map(List::of).toList());
        Collections.reverse(down);
        return new Grid(
                across,
                down.stream()
                        .map(row -> new Row(
                                row,
                                across.stream()
                                        .map(column -> {
                                            List<Term> place = Stream.concat(Stream.of(column), row.stream())
                                                    .toList();
                                            List<Struct> here = held.getOrDefault(place, List.of());
                                            return new Cell(
                                                    family.places().containsKey(place),
                                                    here,
                                                    here.stream()
                                                            .map(fluent -> fluent.arg(family.content()))
                                                            .filter(value -> !board.empty()
                                                                    .equals(Optional.of(value)))
                                                            .toList());
                                        })
                                        .toList()))
                        .toList());
    }
}
