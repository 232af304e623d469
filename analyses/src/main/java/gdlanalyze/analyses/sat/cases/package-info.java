/**
 * Case splitting, or cube-and-conquer, for questions about one move. {@code Cases} splits by whose turn it is and then by
 * the move, so that constant folding settles most cases.
 */
package gdlanalyze.analyses.sat.cases;
