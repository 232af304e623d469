package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.infer.decompose.Split;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.play.Tablebase;
import gdlanalyze.analyses.play.machine.PackedGame;
import java.util.List;
import java.util.Optional;

/**
 * What was found out about a game before its first move. What a start clock left no time for is missing.
 *
 * @param game the one in which the match is followed
 * @param searched the same with its {@link LatchedEndings}
 * @param symmetries permutations of the fluents and then the moves that keep the roles, without the identity
 */
public record Knowledge(
        PackedGame game,
        PackedGame searched,
        Optional<Tablebase> tablebase,
        List<Heuristic> heuristics,
        List<int[]> symmetries,
        Optional<Split> split) {
    /** Only how to play it. */
    public static Knowledge of(PackedGame game) {
        return new Knowledge(game, game, Optional.empty(), List.of(), List.of(), Optional.empty());
    }

    public Knowledge searching(Circuit circuit) {
        return new Knowledge(game, PackedGame.on(circuit, game.game()), tablebase, heuristics, symmetries, split);
    }

    public Knowledge withTablebase(Optional<Tablebase> found) {
        return new Knowledge(game, searched, found, heuristics, symmetries, split);
    }

    public Knowledge withHeuristics(List<Heuristic> found) {
        return new Knowledge(game, searched, tablebase, found, symmetries, split);
    }

    public Knowledge withSymmetries(List<int[]> found) {
        return new Knowledge(game, searched, tablebase, heuristics, found, split);
    }

    public Knowledge withSplit(Optional<Split> found) {
        return new Knowledge(game, searched, tablebase, heuristics, symmetries, found);
    }
}
