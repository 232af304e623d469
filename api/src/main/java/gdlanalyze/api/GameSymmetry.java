package gdlanalyze.api;

import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.play.machine.PackedGame;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;

/** A renaming of fluents, moves and roles that is proved to leave the initial state, and all play from it, as they are. */
public final class GameSymmetry {
    private final PackedGame game;
    private final Symmetries.Symmetry symmetry;
    private final int fluents;

    GameSymmetry(PackedGame game, Symmetries.Symmetry symmetry) {
        this.game = game;
        this.symmetry = symmetry;
        this.fluents = game.circuit().orElseThrow().fluents();
    }

    /**
     * Renames a state.
     *
     * @param state a reachable state
     * @return its image, which is reachable too
     */
    public CompactState ofState(CompactState state) {
        long[] words = state.words(game);
        BitSet image = new BitSet();
        BitSet.valueOf(words).stream().forEach(fluent -> image.set(symmetry.inputs()[fluent]));
        return new CompactState(game, Arrays.copyOf(image.toLongArray(), words.length));
    }

    /**
     * Renames a move.
     *
     * @param move its number
     * @return the number of its image, which belongs to the image of its role
     */
    public int ofMove(int move) {
        return symmetry.inputs()[fluents + Objects.checkIndex(move, symmetry.inputs().length - fluents)] - fluents;
    }

    /**
     * Renames a role.
     *
     * @param role its position
     * @return the position of its image
     */
    public int ofRole(int role) {
        return symmetry.roles()[role];
    }

    @Override
    public String toString() {
        return symmetry.description();
    }
}
