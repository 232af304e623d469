/** Decides the claims of a spec. {@code ClaimChecker} turns each into a safety question, with a monitor where it needs one. */
package gdlanalyze.analyses.check.claim;
