/**
 * Choosing moves. {@code Strategy} takes an exact answer or a plan where there is one, and otherwise runs {@code TreeSearch}, which is
 * Monte-Carlo tree search, on each thread. {@code Aid} lists what it adds to plain UCT. Nothing here is a claim about the game.
 */
package gdlanalyze.analyses.play.search;
