package gdlanalyze.analyses.verify;

import java.util.BitSet;

/**
 * The fluents of a ground game that may hold, and its moves that may be legal while play goes on.
 *
 * @param exact whether each of them was seen
 */
public record Occurrence(BitSet fluents, BitSet moves, boolean exact) {}
