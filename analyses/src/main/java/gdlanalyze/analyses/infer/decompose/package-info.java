/**
 * Decomposition, or factoring, into sub-games. {@code Decomposer} proposes the parts by experiment, and {@code Independence}
 * proves them on two copies of the circuit.
 */
package gdlanalyze.analyses.infer.decompose;
