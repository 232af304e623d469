package gdlanalyze.analyses.lint.repair;

import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Check;
import java.util.List;
import java.util.Optional;

/**
 * What a search for repairs found, best first, and what it tried.
 *
 * @param targets the rules whose findings were to be removed; none if there was nothing to repair
 * @param listed how many edits were considered
 * @param tried how many of them went through the test plays
 * @param examined how many edited games were analysed in full
 * @param stop why the search ended with edits still untried, if a limit did that
 */
public record Repairs(
        List<Repair> found, List<Check> targets, int listed, int tried, int examined, Optional<Stop> stop) {
    public static Repairs none(List<Check> targets, Optional<Stop> stop) {
        return new Repairs(List.of(), targets, 0, 0, 0, stop);
    }
}
