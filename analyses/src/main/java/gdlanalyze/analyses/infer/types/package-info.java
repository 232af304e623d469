/**
 * Type inference. {@code Types} lists the fluents and moves that can occur, and {@code SortInference} finds sorts by
 * unification of argument positions.
 */
package gdlanalyze.analyses.infer.types;
