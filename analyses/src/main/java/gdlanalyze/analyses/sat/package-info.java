/**
 * SAT solving. {@code SatSolver} is an incremental interface in the manner of IPASIR, and {@code CdclSolver} implements it
 * by conflict-driven clause learning. {@code DimacsLog} writes a solver's questions out for another solver.
 * {@code DiagramSolver} refutes formulas about counters by decision diagrams, and {@code Alternation} lets the two take turns.
 */
package gdlanalyze.analyses.sat;
