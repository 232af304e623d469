package gdlanalyze.analyses.infer.decompose;

import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A game as independent sub-games. One that does not split has kind {@code NONE} and one sub-game.
 *
 * @param shared clocks, turn markers and the like, which belong to no sub-game
 * @param idleMoves moves that change no sub-game
 * @param evidence proved if what each sub-game can do next depends only on its own fluents and the shared ones
 * @param goals how the best goal of each role depends on the sub-games
 */
public record Decomposition(
        Kind kind,
        List<Struct> shared,
        List<Subgame> subgames,
        List<Struct> idleMoves,
        Evidence evidence,
        Combination ending,
        List<Combination> goals) {
    /** How the sub-games share the moves. */
    public enum Kind {
        NONE,
        /** A move picks one sub-game. */
        CHOICE,
        /** They advance at once. */
        PARALLEL,
        /** They are played one after another. */
        SERIAL
    }

    /**
     * One sub-game.
     *
     * @param moves with a variable for each argument of a compound move that belongs to other sub-games
     * @param goalOf the roles whose goal depends on it
     * @param branching the mean number of different things that a joint move can do to it, where it can do any
     */
    public record Subgame(
            List<Struct> fluents, List<Struct> moves, List<Integer> goalOf, boolean ends, double branching) {
        public boolean relevant() {
            return ends || !goalOf.isEmpty();
        }
    }

    /** A condition, as made of conditions on single sub-games, which are counted from 0. */
    public record Combination(Form form, List<Integer> parts) {
        /** How the parts are joined. */
        public enum Form {
            /** It reads shared fluents only. */
            SHARED,
            ONE,
            ANY,
            ALL,
            MIXED
        }
    }

    /** What a search of depth n saves, in words. */
    public String saving() {
        List<String> all = subgames.stream()
                .map(part -> String.format(Locale.ROOT, "%.1f", part.branching()))
                .toList();
        String split = all.stream().map(width -> width + "^n").collect(Collectors.joining(" + "));
        return switch (kind) {
            case NONE -> "nothing";
            case PARALLEL -> "(" + String.join("·", all) + ")^n becomes " + split;
            case CHOICE -> "(" + String.join(" + ", all) + ")^n becomes " + split;
            case SERIAL -> split.replace(" + ", "·") + " becomes " + split;
        };
    }
}
