package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.lint.rules.play.BrokenClaim;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.reports.api.Headline;
import gdlanalyze.reports.api.Reasons;
import gdlanalyze.reports.api.ShownPlay;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** The verdict above a game and each claim, and a way to open each witness. There are none until play has been checked. */
record Lenses(Snapshot snapshot) {
    static final String SHOW = "gdl-analyze.show";

    /** A lens opens its play, or else the whole report. Its span is one of the report. */
    record Lens(Span span, String title, Optional<ShownPlay> play) {}

    List<Lens> all() {
        return snapshot
                .report()
                .filter(report -> Headline.of(report).status() != Headline.Status.UNCHECKED
                        && report.insights().illustrations().isPresent())
                .stream()
                .flatMap(report -> Stream.of(
                                Stream.of(
                                        new Lens(Span.START, Headline.of(report).sentence(), Optional.empty())),
                                report.findings().stream()
                                        .filter(finding -> !finding.check().equals(BrokenClaim.RULE))
                                        .flatMap(finding -> ShownPlay.of(finding).stream()
                                                .map(play -> new Lens(
                                                        finding.diagnostic().span(),
                                                        finding.check().id() + ": show " + play.size(),
                                                        Optional.of(play)))),
                                report.claims().stream().map(claim -> ofClaim(report, claim)))
                        .flatMap(some -> some))
                .toList();
    }

    /** A command names its lens by the snapshot and a number, so one from an older text opens nothing. */
    List<CodeLens> of(Document document) {
        List<Lens> all = all();
        return IntStream.range(0, all.size())
                .boxed()
                .flatMap(at -> {
                    Location location = snapshot.locate(
                            snapshot.report().orElseThrow(), all.get(at).span());
                    Position start = location.getRange().getStart();
                    return location.getUri().equals(document.uri())
                            ? Stream.of(new CodeLens(
                                    new Range(start, start),
                                    new Command(all.get(at).title(), SHOW, List.of(snapshot.serial() + ":" + at)),
                                    null))
                            : Stream.empty();
                })
                .toList();
    }

    private static Lens ofClaim(GameReport report, SpecReport.Result claim) {
        int line = report.spec().orElseThrow().linesBefore() + claim.line();
        return new Lens(
                new Span(line, 1, line, 1),
                claim.title() + (claim.verdict() instanceof Verdict.Decided decided && decided.holds() ? " " : " is ")
                        + claim.verdict().id() + ": " + new Reasons(report).of(claim),
                ShownPlay.of(report, claim));
    }
}
