/**
 * Sequential equivalence checking of two games. {@code EquivalenceChecker} finds corresponding signals by simulation, merges them by
 * speculative reduction, and has the portfolio prove by induction that they never differ.
 */
package gdlanalyze.analyses.check.compare;
