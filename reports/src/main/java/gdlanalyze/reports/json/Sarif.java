package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.reach.Judge;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.api.RulePages;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the findings as SARIF 2.1.0, with each witness as a code flow. */
public final class Sarif implements ReportWriter {
    private static final int MAX_STEPS = 1000;

    private final Json json;
    private final JsonGenerator out;
    private final UnaryOperator<String> relative;

    /** {@code relative} gives a path from the root of the repository. */
    public Sarif(Writer writer, String version, UnaryOperator<String> relative) throws IOException {
        this.json = new Json(writer);
        this.out = json.out;
        this.relative = relative;
        out.writeStartObject();
        out.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
        out.writeStringField("version", "2.1.0");
        out.writeArrayFieldStart("runs");
        out.writeStartObject();
        json.object("tool", Optional.of(version), unused -> json.object("driver", Optional.of(version), this::driver));
        out.writeStringField("columnKind", "unicodeCodePoints");
        out.writeArrayFieldStart("results");
    }

    @Override
    public void add(GameReport game) throws IOException {
        String uri = encode(relative.apply(game.path()));
        Iterator<String> fingerprints = Fingerprints.of(game).iterator();
        for (Finding finding : game.findings()) {
            Diagnostic diagnostic = finding.diagnostic();
            out.writeStartObject();
            out.writeStringField("ruleId", finding.check().id());
            out.writeNumberField("ruleIndex", finding.check().ordinal());
            out.writeStringField("level", diagnostic.severity().id());
            message(diagnostic.message());
            json.objects("locations", List.of(diagnostic.span()), span -> location(uri, span));
            json.object(
                    "partialFingerprints",
                    Optional.of(fingerprints.next()),
                    print -> out.writeStringField("gdlAnalyze/v1", print));
            json.objects(
                    "relatedLocations",
                    IntStream.range(0, finding.related().size()).boxed().toList(),
                    i -> {
                        out.writeNumberField("id", i);
                        location(uri, finding.related().get(i).span());
                        message(finding.related().get(i).message());
                    });
            if (finding.witness().isPresent()) {
                json.objects(
                        "codeFlows",
                        Stream.concat(finding.witness().stream(), finding.contrast().stream())
                                .toList(),
                        witness -> json.objects(
                                "threadFlows",
                                List.of(witness),
                                same -> json.objects(
                                        "locations",
                                        steps(same, game.roles()),
                                        step -> json.object("location", Optional.of(step), words -> {
                                            location(uri, diagnostic.span());
                                            message(words);
                                        }))));
            }
            out.writeEndObject();
        }
    }

    @Override
    public void finish() throws IOException {
        out.writeEndArray();
        out.writeEndObject();
        out.writeEndArray();
        json.end();
    }

    private void driver(String version) throws IOException {
        out.writeStringField("name", "gdl-analyze");
        out.writeStringField("version", version);
        json.objects("rules", List.of(Check.values()), check -> {
            out.writeStringField("id", check.id());
            json.object("shortDescription", Optional.of(check.id().replace('-', ' ')), this::text);
            json.object("fullDescription", Optional.of(RulePages.summary(check)), this::text);
            json.object("help", Optional.of(RulePages.page(check)), page -> {
                text(page);
                out.writeStringField("markdown", page);
            });
        });
    }

    private static List<String> steps(Judge.Witness witness, List<Struct> roles) {
        List<List<Struct>> moves = witness.play().moves();
        return Stream.concat(
                        IntStream.range(0, Math.min(moves.size(), MAX_STEPS - 1))
                                .mapToObj(step -> "move " + (step + 1) + ": "
                                        + IntStream.range(0, roles.size())
                                                .mapToObj(role -> roles.get(role) + " "
                                                        + moves.get(step).get(role))
                                                .collect(Collectors.joining(", "))),
                        Stream.of("the last state: "
                                + witness.lastState().stream()
                                        .limit(200)
                                        .map(Struct::toString)
                                        .collect(Collectors.joining(" "))))
                .toList();
    }

    private void location(String uri, Span span) throws IOException {
        out.writeObjectFieldStart("physicalLocation");
        json.object("artifactLocation", Optional.of(uri), same -> out.writeStringField("uri", same));
        out.writeObjectFieldStart("region");
        out.writeNumberField("startLine", span.line());
        out.writeNumberField("startColumn", span.column());
        out.writeNumberField("endLine", span.endLine());
        out.writeNumberField("endColumn", span.endColumn());
        out.writeEndObject();
        out.writeEndObject();
    }

    /** Braces would be taken for placeholders, and square brackets for links. */
    private void message(String words) throws IOException {
        json.object(
                "message",
                Optional.of(words.replace("{", "{{")
                        .replace("}", "}}")
                        .replace("[", "\\[")
                        .replace("]", "\\]")),
                this::text);
    }

    private void text(String words) throws IOException {
        out.writeStringField("text", words);
    }

    private static String encode(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }
}
