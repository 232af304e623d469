/**
 * The invariants and ranking functions that the search works with, with their encoding and their value in sampled states.
 * Start at {@code Constraint} and {@code Ranking}. Nothing here is trusted: the kernel has its own meaning for each.
 */
package gdlanalyze.analyses.check.constraint;
