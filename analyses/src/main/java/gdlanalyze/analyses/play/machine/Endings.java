package gdlanalyze.analyses.play.machine;

import java.util.BitSet;
import java.util.Objects;

/** How each of some playouts stopped. */
public final class Endings {
    private final int roles;
    private final int[] lengths;
    private final byte[] scores;
    private final BitSet terminal = new BitSet();

    Endings(int playouts, int roles) {
        this.roles = roles;
        this.lengths = new int[playouts];
        this.scores = new byte[playouts * roles];
    }

    /** The goals stand from {@code offset} on, and count only in a terminal state. */
    void set(int playout, int length, boolean isTerminal, int[] goals, int offset) {
        lengths[playout] = length;
        terminal.set(playout, isTerminal);
        for (int role = 0; role < roles; role++) {
            scores[playout * roles + role] = (byte) (isTerminal ? Node.valid(goals[offset + role]) : Node.UNCLEAR);
        }
    }

    public int count() {
        return lengths.length;
    }

    public int length(int playout) {
        return lengths[playout];
    }

    /** False if a role had no move, or the playout was cut off. */
    public boolean isTerminal(int playout) {
        return terminal.get(playout);
    }

    /** The role's goal, or {@link Node#UNCLEAR}. */
    public int score(int playout, int role) {
        return scores[playout * roles + Objects.checkIndex(role, roles)];
    }
}
