package gdlanalyze.reports.text;

import gdlanalyze.analyses.lint.repair.Repair;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.api.ChangeText;
import gdlanalyze.reports.api.Digest;
import gdlanalyze.reports.api.RepairText;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.ShownPlay;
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
    private static final int ROW_COLUMN = 17;
    private static final int REPAIR_COLUMN = 5;

    private final Writer out;
    private final boolean colour;
    private final boolean verbose;
    private final long[] totals = new long[Severity.values().length];
    private final Totals standings = new Totals();
    private int games;
    private long fixable;
    private boolean sawSummary;

    /** With {@code verbose}, it also says how each verdict was reached. */
    public TextReport(Writer out, boolean colour, boolean verbose) {
        this.verbose = verbose;
        this.out = out;
        this.colour = colour;
    }

    @Override
    public void add(GameReport game) throws IOException {
        sawSummary |= (hasSummary(game) && game.stateSpace().isEmpty())
                || game.query().isPresent()
                || (game.standing().isEmpty() && Wording.answer(game).isPresent());
        standings.add(game);
        games++;
        fixable += game.findings().stream()
                .filter(finding -> !finding.fix().isEmpty())
                .count();
        for (Severity severity : Severity.values()) {
            totals[severity.ordinal()] += game.count(severity);
        }
        out.write(of(game, colour, verbose));
        out.flush();
    }

    /** All that is said about one game. */
    public static String of(GameReport game, boolean colour) {
        return of(game, colour, false);
    }

    /** One play alone. */
    public static String of(GameReport game, ShownPlay play) {
        Page page = new Page(false).add(game.path() + ": " + play.title()).end();
        new FindingText(page, game).play(play.witness());
        return page.toString();
    }

    private static String of(GameReport game, boolean colour, boolean verbose) {
        Page page = new Page(colour);
        if (hasSummary(game)) {
            new SummaryText(page, game, verbose).write();
        }
        game.query().ifPresent(query -> new QueryText(page, game.spelling()).write(query));
        FindingText findings = new FindingText(page, game);
        game.findings().forEach(findings::write);
        Wording.answer(game)
                .ifPresent(answer -> page.add(Page.Style.BOLD, game.path() + ": ")
                        .add(answer)
                        .end());
        Wording.methodOfAnswer(game)
                .filter(method -> verbose)
                .ifPresent(method ->
                        page.add(Page.Style.DIM, "    method").tab(ROW_COLUMN).wrap(method));
        Wording.shownPlay(game).ifPresent(findings::play);
        game.change().stream()
                .flatMap(change -> new ChangeText(game, change).rows().stream())
                .forEach(row -> page.add(Page.Style.DIM, "    " + row.label())
                        .tab(ROW_COLUMN)
                        .add(row.text())
                        .end());
        game.repairs().ifPresent(repairs -> repairs(page, new RepairText(game, repairs)));
        if (game.standing().isPresent()
                && (game.change().isPresent() || game.repairs().isPresent())) {
            page.end();
        }
        Wording.undecided(game)
                .ifPresent(what -> page.add(Page.Style.BOLD, game.path() + ": ")
                        .add(Page.Style.YELLOW, what)
                        .end()
                        .end());
        return page.toString();
    }

    private static void repairs(Page page, RepairText text) {
        int number = 0;
        for (Repair repair : text.repairs().found()) {
            page.end().add(Page.Style.BOLD, "  " + ++number + ". ").wrap(repair.description());
            for (RepairText.LineEdit edit : text.edits(repair)) {
                page.tab(REPAIR_COLUMN)
                        .add(
                                Page.Style.DIM,
                                edit.old().isEmpty() ? "@@ after line " + edit.endLine() : "@@ line " + edit.line())
                        .end();
                edit.old()
                        .forEach(line -> page.tab(REPAIR_COLUMN)
                                .add(Page.Style.RED, "-" + line)
                                .end());
                edit.lines()
                        .forEach(line -> page.tab(REPAIR_COLUMN)
                                .add(Page.Style.GREEN, "+" + line)
                                .end());
            }
            page.tab(REPAIR_COLUMN).wrap(text.evidence(repair));
        }
    }

    private static boolean hasSummary(GameReport game) {
        return Stream.of(game.grounding(), game.stateSpace(), game.types(), game.simulation(), game.replay())
                        .anyMatch(Optional::isPresent)
                || new Digest(game)
                        .parts(true).stream().anyMatch(part -> !part.rows().isEmpty());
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
