package gdlanalyze.analyses.lint.repair;

import gdlanalyze.datalog.gdl.Check;
import java.util.List;

/**
 * An edited game, in which a full analysis no longer finds the errors of the original.
 *
 * @param description the edits, as an instruction
 * @param text the whole file after them
 * @param proved whether it is proved playable, terminating and with good goals, and to keep its claims
 * @param soundPlays how many of the test plays were sound before
 * @param keptPlays how many of those the players cannot tell from before
 * @param remaining the rules that still give a warning or an error
 */
public record Repair(
        String description, String text, boolean proved, int soundPlays, int keptPlays, List<Check> remaining) {}
