package gdlanalyze.analyses.optimize;

import gdlanalyze.analyses.inquiry.Family;
import gdlanalyze.analyses.types.Types;
import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * What is proved about a game, and may be assumed in rewriting it.
 *
 * @param isDead whether the rules from a place in the source fire in no reachable state
 * @param mutexes families of fluents that have at most one value in each place
 */
public record Givens(Optional<Types> types, Predicate<Span> isDead, List<Family> mutexes) {
    public static final Givens NOTHING = new Givens(Optional.empty(), span -> false, List.of());
}
