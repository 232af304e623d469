/**
 * Boards, counters, turns, latches, symmetries and the goal distance. {@code StructureAnalysis} guesses them from playouts and
 * has each proved; a symmetry is checked by a miter of the circuit with its renamed copy.
 */
package gdlanalyze.analyses.infer.structure;
