/**
 * Small edits to the rules as they are written, and how likely each is by the text alone. The entry point is {@code EditSpace}.
 *
 * <p>The idea is the naturalness of code: a file repeats its own habits, a slip breaks them, and its repair restores them.
 */
package gdlanalyze.analyses.lint.edit;
