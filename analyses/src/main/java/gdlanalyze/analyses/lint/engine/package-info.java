/**
 * Running the lint rules. {@code LintRules} lists them, {@code Linter} applies them, and {@code Fixer} makes the safe repairs.
 */
package gdlanalyze.analyses.lint.engine;
