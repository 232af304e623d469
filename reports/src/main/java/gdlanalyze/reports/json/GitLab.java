package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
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
        JsonGenerator out = json.out;
        String path = relative.apply(game.path());
        Iterator<String> fingerprints = Fingerprints.of(game).iterator();
        for (Finding finding : game.findings()) {
            out.writeStartObject();
            out.writeStringField("description", finding.diagnostic().message());
            out.writeStringField("check_name", finding.check().id());
            out.writeStringField("fingerprint", Fingerprints.hash(path + "\n" + fingerprints.next()));
            out.writeStringField(
                    "severity",
                    switch (finding.diagnostic().severity()) {
                        case ERROR -> "critical";
                        case WARNING -> "minor";
                        case NOTE -> "info";
                    });
            json.object("location", Optional.of(finding.diagnostic().span()), span -> {
                out.writeStringField("path", path);
                json.object("lines", Optional.of(span), same -> out.writeNumberField("begin", same.line()));
            });
            out.writeEndObject();
        }
    }

    @Override
    public void finish() throws IOException {
        json.out.writeEndArray();
        json.out.writeRaw('\n');
        json.out.flush();
    }
}
