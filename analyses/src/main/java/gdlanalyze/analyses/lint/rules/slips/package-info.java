/**
 * Lint rules about what is probably a slip of the keyboard or of the mind.
 */
package gdlanalyze.analyses.lint.rules.slips;
