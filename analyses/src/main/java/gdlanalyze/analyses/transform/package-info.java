/**
 * Rules made from a game: an equivalent faster game, and derived games and declarations. Start at {@code Optimizer},
 * or at {@code Tactics}, {@code Standalone} and {@code DeclarationRules}.
 */
package gdlanalyze.analyses.transform;
