package gdlanalyze.api;

import java.util.List;

/**
 * A game as independent sub-games. One that does not split has the kind {@code none} and one sub-game.
 *
 * @param kind {@code none}, {@code choice}, {@code parallel} or {@code serial}
 * @param proved whether their independence was proved, and not only observed
 * @param shared the fluents that belong to no sub-game, such as clocks
 * @param subgames the sub-games
 */
public record SubgameInfo(String kind, boolean proved, List<String> shared, List<Subgame> subgames) {
    /**
     * One sub-game.
     *
     * @param fluents its fluents
     * @param moves its moves, with a variable for each argument that belongs to other sub-games
     * @param relevant whether it matters to a goal or to the ending
     */
    public record Subgame(List<String> fluents, List<String> moves, boolean relevant) {}
}
