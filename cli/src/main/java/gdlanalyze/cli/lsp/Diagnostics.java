package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.reports.api.Wording;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticRelatedInformation;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.DiagnosticTag;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Turns the findings of a report into the protocol's diagnostics. */
record Diagnostics(Snapshot snapshot, GameReport report) {
    private static final String SOURCE = "gdl-analyze";

    static Diagnostic failure(String message) {
        return ofFile(message, DiagnosticSeverity.Error, Wording.FAILED);
    }

    List<Diagnostic> of(Document document) {
        Stream<Diagnostic> found = report.findings().stream()
                .filter(finding ->
                        snapshot.documentOf(report, finding.diagnostic().span()).equals(document))
                .map(this::of);
        Optional<String> open = document.equals(snapshot.game())
                ? Wording.undecided(report)
                : Optional.of("this spec is not checked while its game has errors")
                        .filter(unused -> report.spec().isEmpty());
        return Stream.concat(
                        found,
                        open.stream().map(what -> ofFile(what, DiagnosticSeverity.Information, Wording.UNDECIDED)))
                .toList();
    }

    Diagnostic of(Finding finding) {
        DiagnosticSeverity severity = switch (finding.diagnostic().severity()) {
            case ERROR -> DiagnosticSeverity.Error;
            case WARNING -> DiagnosticSeverity.Warning;
            case NOTE -> DiagnosticSeverity.Information;
        };
        Diagnostic diagnostic = new Diagnostic(
                snapshot.locate(report, finding.diagnostic().span()).getRange(),
                finding.diagnostic().message(),
                severity,
                SOURCE,
                finding.check().id());
        diagnostic.setRelatedInformation(Wording.places(finding).stream()
                .map(place -> new DiagnosticRelatedInformation(snapshot.locate(report, place.span()), place.message()))
                .toList());
        if (finding.check().group() == Check.Group.DEAD_CODE) {
            diagnostic.setTags(List.of(DiagnosticTag.Unnecessary));
        }
        return diagnostic;
    }

    private static Diagnostic ofFile(String message, DiagnosticSeverity severity, String code) {
        return new Diagnostic(new Range(new Position(0, 0), new Position(0, 0)), message, severity, SOURCE, code);
    }
}
