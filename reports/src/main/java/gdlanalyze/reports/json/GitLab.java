package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.Wording;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Writes the findings as a GitLab Code Quality report. */
public final class GitLab implements ReportWriter {
    private final Json json;
    private final UnaryOperator<String> relative;

    /** {@code relative} gives a path from the root of the repository. */
    public GitLab(Writer writer, UnaryOperator<String> relative) throws IOException {
        this.json = new Json(writer);
        this.relative = relative;
        json.out.writeStartArray();
    }

    @Override
    public void add(GameReport game) throws IOException {
        Iterator<String> fingerprints = Fingerprints.of(game).iterator();
        for (Finding finding : game.findings()) {
            String severity = switch (finding.diagnostic().severity()) {
                case ERROR -> "critical";
                case WARNING -> "minor";
                case NOTE -> "info";
            };
            issue(
                    game.place(finding).path(),
                    game.place(finding).span(),
                    finding.check().id(),
                    fingerprints.next(),
                    severity,
                    finding.diagnostic().message());
        }
        Optional<String> answer = Wording.answer(game);
        if (answer.isPresent()) {
            issue(game.path(), Span.START, Wording.ANSWER, Wording.ANSWER, "info", answer.get());
        }
        Optional<String> undecided = Wording.undecided(game);
        if (undecided.isPresent()) {
            issue(game.path(), Span.START, Wording.UNDECIDED, Wording.UNDECIDED, "info", undecided.get());
        }
    }

    @Override
    public void addFailure(String path, String message) throws IOException {
        issue(path, Span.START, Wording.FAILED, Wording.FAILED, "blocker", message);
    }

    private void issue(String file, Span span, String check, String fingerprint, String severity, String message)
            throws IOException {
        JsonGenerator out = json.out;
        String path = relative.apply(file);
        out.writeStartObject();
        out.writeStringField("description", message);
        out.writeStringField("check_name", check);
        out.writeStringField("fingerprint", Fingerprints.hash(path + "\n" + fingerprint));
        out.writeStringField("severity", severity);
        json.object("location", Optional.of(span), place -> {
            out.writeStringField("path", path);
            json.object("lines", Optional.of(place), same -> out.writeNumberField("begin", same.line()));
        });
        out.writeEndObject();
    }

    @Override
    public void finish() throws IOException {
        json.out.writeEndArray();
        json.out.writeRaw('\n');
        json.out.flush();
    }
}
