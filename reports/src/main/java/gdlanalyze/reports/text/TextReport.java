package gdlanalyze.reports.text;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Totals;
import gdlanalyze.reports.api.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The report for people: for each game a summary, the verdicts and the findings, and at the end a count. */
public final class TextReport implements ReportWriter {
    private final Writer out;
    private final boolean colour;
    private final long[] totals = new long[Severity.values().length];
    private final Totals standings = new Totals();
    private int games;
    private long fixable;
    private boolean sawSummary;

    public TextReport(Writer out, boolean colour) {
        this.out = out;
        this.colour = colour;
    }

    @Override
    public void add(GameReport game) throws IOException {
        Page page = new Page(colour);
        if (Stream.of(game.grounding(), game.stateSpace(), game.types(), game.simulation(), game.replay())
                        .anyMatch(Optional::isPresent)
                || new Digest(game)
                        .parts(true).stream().anyMatch(part -> !part.rows().isEmpty())) {
            new SummaryText(page, game).write();
            sawSummary |= game.stateSpace().isEmpty();
        }
        game.query().ifPresent(query -> new QueryText(page).write(query));
        sawSummary |= game.query().isPresent();
        FindingText findings = new FindingText(page, game);
        game.findings().forEach(findings::write);
        Wording.undecided(game)
                .ifPresent(what -> page.add(Page.Style.BOLD, game.path() + ": ")
                        .add(Page.Style.YELLOW, what)
                        .end()
                        .end());
        standings.add(game);
        games++;
        fixable += game.findings().stream()
                .filter(finding -> !finding.fix().isEmpty())
                .count();
        for (Severity severity : Severity.values()) {
            totals[severity.ordinal()] += game.count(severity);
        }
        out.write(page.toString());
        out.flush();
    }

    /** Its message is on standard error already. */
    @Override
    public void addFailure(String path, String message) {
        standings.addFailure();
    }

    @Override
    public void finish() throws IOException {
        StringJoiner counts = new StringJoiner(", ").setEmptyValue("No findings");
        for (Severity severity : Severity.values()) {
            if (totals[severity.ordinal()] > 0) {
                counts.add(Page.count(totals[severity.ordinal()], severity.id()));
            }
        }
        // A command that did not look for findings must not seem to vouch for the game.
        if (games > 0 && (!sawSummary || Arrays.stream(totals).sum() > 0)) {
            out.write(counts + (games > 1 ? " in " + Page.count(games, "game") : "") + "."
                    + (fixable > 0 ? " 'lint --fix' can repair " + Page.count(fixable) + "." : "") + "\n");
        }
        out.write(standings.sentence().map(sentence -> sentence + "\n").orElse(""));
        out.flush();
    }
}
