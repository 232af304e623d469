package gdlanalyze.api;

import gdlanalyze.analyses.play.machine.Endings;
import gdlanalyze.analyses.play.machine.Node;
import java.util.Objects;
import java.util.OptionalInt;

/** How each play of a batch ended. It never changes. */
public final class Playouts {
    private final Endings endings;

    Playouts(Endings endings) {
        this.endings = endings;
    }

    /** {@return the number of plays} */
    public int count() {
        return endings.count();
    }

    /**
     * Gives the length of a play.
     *
     * @param play its position in the batch
     * @return the number of joint moves that it made
     */
    public int length(int play) {
        return endings.length(play);
    }

    /**
     * Says whether a play reached the end of the game.
     *
     * @param play its position in the batch
     * @return false if a role had no legal move, or the play was cut off
     */
    public boolean isTerminal(int play) {
        return endings.isTerminal(Objects.checkIndex(play, count()));
    }

    /**
     * Gives a role's score.
     *
     * @param play its position in the batch
     * @param role the position of a role
     * @return its goal; empty unless the play is terminal and the role has one goal there, from 0 to 100
     */
    public OptionalInt score(int play, int role) {
        int score = endings.score(play, role);
        return score == Node.UNCLEAR ? OptionalInt.empty() : OptionalInt.of(score);
    }
}
