/**
 * What a caller asks for. {@code Analysis} reads a game and makes reports on it; {@code AnalysisSession} computes each
 * result once, from a share of one budget.
 */
package gdlanalyze.analyses.session;
