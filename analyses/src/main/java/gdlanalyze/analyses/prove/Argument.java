package gdlanalyze.analyses.prove;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A confirmed certificate, in GDL terms.
 *
 * @param summary the argument in words
 * @param invariants what holds in every reachable state
 * @param ranking for termination, its layers of conditions: no move makes one true unless it changes an earlier layer
 * @param maxMoves for termination, a bound on the length of a play
 */
public record Argument(String summary, List<Statement> invariants, List<List<String>> ranking, Optional<BigInteger> maxMoves) {
    /** That at least one, or at most one, of some GDL conditions holds. */
    public record Statement(Quantity quantity, List<String> conditions) {}

    /** How many conditions of a statement hold. */
    public enum Quantity {
        AT_LEAST_ONE,
        AT_MOST_ONE;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
