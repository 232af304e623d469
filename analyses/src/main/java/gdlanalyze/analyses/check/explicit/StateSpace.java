package gdlanalyze.analyses.check.explicit;

import gdlanalyze.datalog.budget.Stop;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How much of a game exhaustive search has seen. Unless it is complete, the counts are lower bounds.
 *
 * @param longestPlay present if the search is complete and every play ends
 * @param depth every state within this many moves of the start was inspected; -1 if none was
 * @param stopped why the search is not complete
 */
public record StateSpace(int states, int terminalStates, OptionalInt longestPlay, int depth, Optional<Stop> stopped) {
    public static StateSpace unexplored(Stop reason) {
        return new StateSpace(0, 0, OptionalInt.empty(), -1, Optional.of(reason));
    }

    public boolean complete() {
        return stopped.isEmpty();
    }
}
