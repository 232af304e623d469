/**
 * Findings, and what a lint rule may know. A rule implements {@code TextRule}, {@code PlayRule} or both.
 */
package gdlanalyze.analyses.lint;
