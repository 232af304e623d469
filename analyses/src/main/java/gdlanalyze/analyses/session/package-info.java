/**
 * What a caller asks for. {@code Analysis} reads a game and makes reports on it, {@code Questions} and {@code ChangeAnalysis}
 * answer what a user asks, and {@code Derivations} gives what an export needs.
 * {@code AnalysisSession} computes each result once, with the work that {@code Budgets} gives its stage.
 */
package gdlanalyze.analyses.session;
