/**
 * Model checking. A {@code Portfolio} of explicit search, simulation and SAT-based methods decides obligations.
 * {@code Verifier} puts the properties of a game to it, and {@code Ledger} turns its results into verdicts.
 * {@code Reachability} puts the claims of a spec and the equivalence of two games to it.
 */
package gdlanalyze.analyses.check;
