package gdlanalyze.reports.text;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Totals;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A summary for a pull request or a job's page: a table of the games, and the text report on each that has one. All that comes from a
 * game stands in code, where it is neither markup nor a mention.
 */
public final class MarkdownReport implements ReportWriter {
    // GitHub refuses a comment of over 65,536 characters.
    private static final int MAX_TABLE = 20_000;
    private static final int MAX_DETAILS = 40_000;
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final Writer out;
    private final Totals totals = new Totals();
    private final List<Entry> entries = new ArrayList<>();

    /** The lower its {@code rank}, the more it matters. */
    private record Entry(int rank, String row, String details) {}

    public MarkdownReport(Writer out) {
        this.out = out;
    }

    @Override
    public void add(GameReport game) {
        totals.add(game);
        String play = game.change().map(change -> change.sameness().id()).orElse("");
        String text = TextReport.of(game, false);
        int rank = game.count(Severity.ERROR) > 0 ? 1 : game.count(Severity.WARNING) > 0 ? 2 : text.isEmpty() ? 4 : 3;
        entries.add(new Entry(
                rank,
                row(
                        game.path(),
                        game.count(Severity.ERROR),
                        game.count(Severity.WARNING),
                        game.count(Severity.NOTE),
                        String.join(", ", game.undecided()),
                        play),
                block(text)));
    }

    @Override
    public void addFailure(String path, String message) {
        totals.addFailure();
        entries.add(new Entry(
                0,
                row(path, "not analysed", "", "", "", ""),
                block(new Page(false).add(message).toString())));
    }

    @Override
    public void finish() throws IOException {
        entries.sort(Comparator.comparingInt(Entry::rank));
        out.write("## gdl-analyze\n\n"
                + totals.sentence().map(sentence -> sentence + "\n\n").orElse(""));
        out.write(
                entries.isEmpty()
                        ? "No game was checked.\n"
                        : "| game | errors | warnings | notes | undecided | play, compared with before |\n|---|---|---|---|---|---|\n");
        write(entries.stream().map(Entry::row).toList(), MAX_TABLE, "rows");
        write(
                entries.stream()
                        .map(Entry::details)
                        .filter(text -> !text.isEmpty())
                        .toList(),
                MAX_DETAILS,
                "reports");
        out.flush();
    }

    private void write(List<String> parts, int room, String what) throws IOException {
        int left = room;
        int omitted = 0;
        for (String part : parts) {
            if (part.length() > left) {
                omitted++;
            } else {
                out.write(part);
                left -= part.length();
            }
        }
        out.write(
                omitted == 0
                        ? ""
                        : "\nFor lack of room, " + omitted + " of " + parts.size() + " " + what
                                + " are left out; `--format text` has them all.\n");
    }

    private static String row(String path, Object... cells) {
        String name = new Page(false).add(path).toString();
        String ticks = "`".repeat(longestRun(name) + 1);
        return "| " + ticks + " " + name.replace("\\", "/").replace("|", "\\|") + " " + ticks
                + Stream.of(cells).map(Object::toString).collect(Collectors.joining(" | ", " | ", " |\n"));
    }

    private static String block(String text) {
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        return text.isEmpty() ? "" : "\n" + fence + "text\n" + text.stripTrailing() + "\n" + fence + "\n";
    }

    private static int longestRun(String text) {
        return BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.group().length())
                .max()
                .orElse(0);
    }
}
