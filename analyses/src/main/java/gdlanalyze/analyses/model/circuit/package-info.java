/**
 * The ground game as an and-inverter graph (AIG) with structural hashing. {@code CircuitCompiler} builds a {@code Circuit},
 * and {@code BitParallelEvaluator} simulates it for 256 states at once.
 */
package gdlanalyze.analyses.model.circuit;
