/**
 * Rules derived from a game, for export: declarations, the ground game, one sub-game, tactics, and a theory for a prover.
 */
package gdlanalyze.analyses.transform.derive;
