package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.infer.types.Types;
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
public record ProvedFacts(Optional<Types> types, Predicate<Span> isDead, List<Family> mutexes) {
    public static final ProvedFacts NOTHING = new ProvedFacts(Optional.empty(), span -> false, List.of());
}
