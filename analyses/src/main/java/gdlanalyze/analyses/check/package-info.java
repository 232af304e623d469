/**
 * Model checking. {@code Verifier} decides the properties of a game with a portfolio of explicit search, simulation and
 * SAT-based methods, and {@code Ledger} turns their results into verdicts.
 */
package gdlanalyze.analyses.check;
