/**
 * Lint rules about dead code: what never fires, never holds or is never read.
 */
package gdlanalyze.analyses.lint.rules.dead;
