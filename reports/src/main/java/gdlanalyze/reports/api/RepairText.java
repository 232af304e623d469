package gdlanalyze.reports.api;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import gdlanalyze.analyses.lint.repair.Repair;
import gdlanalyze.analyses.lint.repair.Repairs;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The repairs of a game in sentences, and as edits of whole lines. */
public record RepairText(GameReport game, Repairs repairs) {
    /** New lines for those from {@code line} to {@code endLine}. It only inserts if {@code endLine} is before {@code line}. */
    public record LineEdit(int line, int endLine, List<String> old, List<String> lines) {}

    /** What was found, or else what was tried. */
    public String headline() {
        if (repairs.targets().isEmpty()) {
            return "nothing to repair: no error was found, no slip that a play shows, and no win out of reach";
        }
        String targets = names(repairs.targets());
        if (!repairs.found().isEmpty()) {
            int count = repairs.found().size();
            return (count == 1 ? "1 repair" : count + " repairs, best first,") + " for " + targets;
        }
        return "no repair found for " + targets
                + (repairs.listed() == 0
                        ? ""
                        : String.format(
                                Locale.ROOT,
                                ". Of %,d small edits (changed, added, dropped or negated conditions, rows and rules), %,d were tried in test plays, and %,d of those analysed in full",
                                repairs.listed(),
                                repairs.tried(),
                                repairs.examined()))
                + repairs.stop()
                        .map(stop -> stop.isOfBudget() ? ". A higher --effort or --time-limit tries more" : ": " + stop)
                        .orElse("");
    }

    /** What is known of the repaired game. */
    public String evidence(Repair repair) {
        StringJoiner text = new StringJoiner("; ");
        text.add(
                repair.proved()
                        ? "proved: playability, termination"
                                + (game.claims().isEmpty() ? " and goals" : ", goals and the claims")
                        : "not proved, though lint reports no error of play in it");
        if (repair.soundPlays() > 0) {
            text.add("of " + repair.soundPlays() + " test plays that had no fault, " + repair.keptPlays()
                    + " go as before");
        }
        if (!repair.remaining().isEmpty()) {
            text.add("lint then reports " + names(repair.remaining()));
        }
        return text.toString();
    }

    private static String names(List<Check> rules) {
        return rules.stream().map(Check::id).collect(Collectors.joining(", "));
    }

    /** In the order of the file. Each has at least one new line, since its text could not say "none". */
    public List<LineEdit> edits(Repair repair) {
        List<String> before = lines(game.source());
        List<String> after = lines(repair.text());
        List<AbstractDelta<String>> deltas = DiffUtils.diff(before, after).getDeltas();
        List<LineEdit> edits = new ArrayList<>();
        for (int first = 0, last = 0; first < deltas.size(); first = ++last) {
            // Changes that are close become one, so that no two edits touch.
            while (last + 1 < deltas.size()
                    && deltas.get(last + 1).getSource().getPosition()
                            <= end(deltas.get(last).getSource()) + 1) {
                last++;
            }
            int from = deltas.get(first).getSource().getPosition();
            int to = end(deltas.get(last).getSource());
            List<String> lines = after.subList(
                    deltas.get(first).getTarget().getPosition(),
                    end(deltas.get(last).getTarget()));
            if (lines.isEmpty()) {
                lines = List.of(from > 0 ? before.get(--from) : before.get(to++));
            }
            edits.add(new LineEdit(from + 1, to, before.subList(from, to), lines));
        }
        return edits;
    }

    private static int end(Chunk<String> lines) {
        return lines.getPosition() + lines.size();
    }

    private static List<String> lines(String source) {
        SourceText text = new SourceText(source);
        return IntStream.rangeClosed(1, text.lines()).mapToObj(text::line).toList();
    }
}
