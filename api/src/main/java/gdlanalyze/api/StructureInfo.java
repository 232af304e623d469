package gdlanalyze.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The structure of a game. Only what was proved is here; the JSON report also has what was merely observed.
 *
 * @param boards the boards
 * @param stepCounters for each counter, its fluents in the order in which they follow each other
 * @param alternating true if two roles never have a choice at once
 * @param constantSum what the players' goals always add up to
 * @param symmetries for each generator of the symmetries, the fluents that it changes, with their images
 */
public record StructureInfo(
        List<Board> boards,
        List<List<String>> stepCounters,
        boolean alternating,
        OptionalInt constantSum,
        List<Map<String, String>> symmetries) {
    /**
     * Places with coordinates, each with at most one content.
     *
     * @param fluent the name of its fluents
     * @param content which of their arguments is the content, counted from 1; the others are the coordinates
     * @param coordinates the values of each coordinate, in their order if they have one
     * @param empty the content of an empty place, if there is such a value
     */
    public record Board(String fluent, int content, List<List<String>> coordinates, Optional<String> empty) {}
}
