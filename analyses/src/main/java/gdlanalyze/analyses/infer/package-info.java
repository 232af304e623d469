/**
 * What a player would want to know about a game, found by what the rules do and never by a name.
 */
package gdlanalyze.analyses.infer;
