package gdlanalyze.analyses.check;

import java.util.BitSet;

/**
 * The fluents of a ground game that may hold, and its moves that may be legal while play goes on.
 *
 * @param seenFluents those of the fluents that play has met
 * @param seenMoves likewise
 */
public record Occurrence(BitSet fluents, BitSet moves, BitSet seenFluents, BitSet seenMoves) {
    /** Whether each of them was seen. */
    public boolean exact() {
        return fluents.equals(seenFluents) && moves.equals(seenMoves);
    }

    /** Only those that were seen. */
    public Occurrence seen() {
        return new Occurrence(seenFluents, seenMoves, seenFluents, seenMoves);
    }
}
