/**
 * Model checking. A {@code Portfolio} of explicit search, simulation and SAT-based methods decides obligations.
 * {@code Verifier} puts the properties of a game to it, and {@code Ledger} turns its results into verdicts.
 */
package gdlanalyze.analyses.check;
