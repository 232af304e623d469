/**
 * Solving games. {@code Solver} chooses among backward induction on the state graph, Sprague-Grundy numbers, alpha-beta
 * search and best-first search. {@code LineReplay} confirms the best line on the rules. The packages below this one play matches.
 */
package gdlanalyze.analyses.play;
