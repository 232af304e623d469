/**
 * SAT-based model checking. Start at {@code ProofSearch}. It proves safety by induction over guessed invariants (Houdini, with
 * the guesses added by CEGAR), by k-induction or by IC3; proves termination by a lexicographic ranking function; and finds
 * counterexamples by bounded model checking.
 */
package gdlanalyze.analyses.check.symbolic;
