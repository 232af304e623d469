/**
 * Searches the small edits of a game for those that remove its errors, by counterexample-guided synthesis: test plays reject most edits, a full
 * analysis examines the rest, and each play that it finds becomes a test. The entry point is {@code RepairSearch}.
 */
package gdlanalyze.analyses.lint.repair;
