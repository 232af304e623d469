package gdlanalyze.analyses.check.symbolic;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A proof that the kernel accepted, in GDL terms.
 *
 * @param summary the argument in words
 * @param invariants what holds in every reachable state
 * @param ranking for termination, its layers of conditions: the numbers of them that hold fall lexicographically
 * @param maxMoves for termination, a bound on the length of a play
 * @param progress for termination, why play ends, in the game's own terms
 */
public record Argument(
        String summary,
        List<Statement> invariants,
        List<List<String>> ranking,
        Optional<BigInteger> maxMoves,
        Optional<String> progress) {
    // A name that a program has made is in brackets, and ends in a number.
    private static final Pattern MADE_UP = Pattern.compile("\\([a-z]+[0-9]+\\)");

    /** The same, without the invariants that speak of what the abstraction has made up. */
    public Argument onAnAbstraction() {
        return new Argument(
                "on an abstraction, " + summary,
                invariants.stream()
                        .filter(statement -> statement.conditions().stream().noneMatch(MADE_UP.asPredicate()))
                        .toList(),
                ranking,
                maxMoves,
                progress);
    }

    /** That at least, or at most, {@code count} of some GDL conditions hold. One that is listed twice counts twice. */
    public record Statement(boolean atMost, int count, List<String> conditions) {
        private static final int SHOWN = 3;

        @Override
        public String toString() {
            String more = conditions.size() > SHOWN ? " and " + (conditions.size() - SHOWN) + " more" : "";
            return (atMost ? "at most " : "at least ") + count + " of "
                    + String.join(" ", conditions.subList(0, Math.min(SHOWN, conditions.size()))) + more + " holds";
        }
    }
}
