/**
 * Rules made from a game: an equivalent faster game, and derived games and declarations.
 */
package gdlanalyze.analyses.transform;
