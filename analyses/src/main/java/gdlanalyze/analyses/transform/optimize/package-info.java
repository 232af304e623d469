/**
 * Source-to-source optimisation by partial evaluation, unfolding and join ordering. {@code Optimizer} keeps a change if
 * {@code PrologCostModel} measures a gain, and {@code Equivalence} checks the result with a miter.
 */
package gdlanalyze.analyses.transform.optimize;
