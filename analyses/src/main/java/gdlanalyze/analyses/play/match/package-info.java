/**
 * Matches. A {@code Player} takes one role in one match at a time. {@code Referee} runs matches on the rules, and {@code Standings} sums
 * them up.
 */
package gdlanalyze.analyses.play.match;
