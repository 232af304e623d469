/**
 * Lint rules about broken play, each shown by a counterexample or a proof.
 */
package gdlanalyze.analyses.lint.rules.play;
