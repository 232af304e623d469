/**
 * What a player would want to know about a game, found by what the rules do and never by a name. Start at
 * {@code SortInference}, {@code StructureAnalysis}, {@code Decomposer} or {@code Answerer}.
 */
package gdlanalyze.analyses.infer;
