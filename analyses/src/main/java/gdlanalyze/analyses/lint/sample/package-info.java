/**
 * Some seeded plays on the rules, for the lint rules that go by behaviour. They need no grounding, so a game of any size has them.
 * The entry point is {@code PlaySample}.
 */
package gdlanalyze.analyses.lint.sample;
