/**
 * Proves properties on a far smaller game, by predicate abstraction of the rules. It needs no grounding of the real game. The entry point is
 * {@code AbstractProver}; {@code Abstraction} builds the smaller game, which the kernel checks.
 */
package gdlanalyze.analyses.check.abstraction;
