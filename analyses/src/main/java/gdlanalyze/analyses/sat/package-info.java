/**
 * SAT solving. {@code SatSolver} is an incremental interface in the manner of IPASIR, and {@code CdclSolver} implements it
 * by conflict-driven clause learning. {@code DimacsLog} writes a solver's questions out for another solver.
 */
package gdlanalyze.analyses.sat;
