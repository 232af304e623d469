package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.RulePages;
import gdlanalyze.reports.api.Wording;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes one SARIF 2.1.0 log, with each witness as a code flow. */
final class SarifLog {
    /** Enough for two flows, each of a move, a word on what is left out, and the last state. */
    static final int FEWEST_STEPS = 6;

    private static final int MAX_FLUENTS = 200;

    /** An entry of {@code results}. */
    sealed interface Result {
        Severity severity();
    }

    /** A finding in a game. */
    record Found(GameReport game, UnaryOperator<String> relative, Finding finding, String fingerprint)
            implements Result {
        @Override
        public Severity severity() {
            return finding.diagnostic().severity();
        }
    }

    /** A file that could not be read or analysed. */
    record Failed(String path, String message) implements Result {
        @Override
        public Severity severity() {
            return Severity.ERROR;
        }
    }

    /** Something about the run itself. */
    record Notice(Optional<String> path, Severity severity, String message) {}

    private final Json json;
    private final JsonGenerator out;
    private final int maxSteps;

    /** The code flows of a result have at most {@code maxSteps} together. */
    SarifLog(Writer writer, int maxSteps) throws IOException {
        this.json = new Json(writer);
        this.out = json.out;
        this.maxSteps = maxSteps;
    }

    void write(String version, List<Result> results, List<Notice> notices) throws IOException {
        boolean successful = notices.stream().noneMatch(notice -> notice.severity() == Severity.ERROR);
        out.writeStartObject();
        out.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
        out.writeStringField("version", "2.1.0");
        json.objects("runs", List.of(version), run -> {
            json.object(
                    "tool",
                    Optional.of(version),
                    tool -> json.object("driver", Optional.of(version), same -> driver(same, successful)));
            out.writeStringField("columnKind", "unicodeCodePoints");
            json.objects("invocations", List.of(notices), all -> {
                out.writeBooleanField("executionSuccessful", successful);
                json.objects("toolExecutionNotifications", all, this::notice);
            });
            json.objects("results", results, result -> {
                if (result instanceof Found found) {
                    found(found);
                } else if (result instanceof Failed failed) {
                    result(Wording.FAILED, LintRules.names().size(), failed, failed.message(), Wording.FAILED);
                    json.objects("locations", List.of(Span.START), span -> location(failed.path(), span));
                }
            });
        });
        json.end();
    }

    private void driver(String version, boolean successful) throws IOException {
        out.writeStringField("name", "gdl-analyze");
        out.writeStringField("version", version);
        out.writeArrayFieldStart("rules");
        for (Check check : LintRules.names()) {
            rule(check.id(), RulePages.summary(check), RulePages.page(check));
        }
        if (!successful) {
            rule(
                    Wording.FAILED,
                    "The file could not be read, or the analysis failed on it.",
                    "Nothing is known about this file. The message names the cause.");
        }
        out.writeEndArray();
    }

    private void rule(String id, String summary, String help) throws IOException {
        out.writeStartObject();
        out.writeStringField("id", id);
        json.object("shortDescription", Optional.of(id.replace('-', ' ')), this::text);
        json.object("fullDescription", Optional.of(summary), this::text);
        json.object("help", Optional.of(help), page -> {
            text(page);
            out.writeStringField("markdown", page);
        });
        out.writeEndObject();
    }

    private void notice(Notice notice) throws IOException {
        out.writeStringField("level", notice.severity().id());
        message(notice.message());
        json.objects("locations", notice.path().stream().toList(), path -> location(path, Span.START));
    }

    private void result(String rule, int ruleIndex, Result result, String message, String fingerprint)
            throws IOException {
        out.writeStringField("ruleId", rule);
        out.writeNumberField("ruleIndex", ruleIndex);
        out.writeStringField("level", result.severity().id());
        message(message);
        json.object(
                "partialFingerprints", Optional.of(fingerprint), print -> out.writeStringField("gdlAnalyze/v1", print));
    }

    private void found(Found found) throws IOException {
        Finding finding = found.finding();
        Span place = finding.diagnostic().span();
        result(
                finding.check().id(),
                LintRules.names().indexOf(finding.check()),
                found,
                finding.diagnostic().message(),
                found.fingerprint());
        json.objects("locations", List.of(place), span -> location(found, span));
        List<Finding.Related> others = Wording.places(finding);
        json.objects(
                "relatedLocations", IntStream.range(0, others.size()).boxed().toList(), i -> {
                    out.writeNumberField("id", i);
                    location(found, others.get(i).span());
                    message(others.get(i).message());
                });
        List<WitnessValidator.Witness> plays = Stream.concat(finding.witness().stream(), finding.contrast().stream())
                .toList();
        if (!plays.isEmpty()) {
            json.objects(
                    "codeFlows",
                    plays,
                    play -> json.objects(
                            "threadFlows",
                            List.of(play),
                            same -> json.objects(
                                    "locations",
                                    steps(same, found.game(), maxSteps / plays.size()),
                                    step -> json.object("location", Optional.of(step), words -> {
                                        location(found, place);
                                        message(words);
                                    }))));
        }
    }

    private static List<String> steps(WitnessValidator.Witness witness, GameReport game, int most) {
        List<List<Struct>> moves = witness.play().moves();
        int shown = moves.size() < most ? moves.size() : most - 2;
        List<String> steps = new ArrayList<>();
        for (List<Struct> joint : moves.subList(0, shown)) {
            steps.add("move " + (steps.size() + 1) + ": " + game.spelling().ofJointMove(game.roles(), joint));
        }
        if (shown < moves.size()) {
            steps.add("moves " + (shown + 1) + " to " + moves.size() + " are left out; --format json has them");
        }
        int hidden = witness.lastState().size() - MAX_FLUENTS;
        steps.add("the last state: "
                + witness.lastState().stream()
                        .limit(MAX_FLUENTS)
                        .map(game.spelling()::of)
                        .collect(Collectors.joining(" "))
                + (hidden > 0 ? " and " + hidden + " more" : ""));
        return steps;
    }

    private void location(Found found, Span span) throws IOException {
        GameReport.Place place = found.game().place(span);
        location(found.relative().apply(place.path()), place.span());
    }

    private void location(String path, Span span) throws IOException {
        String uri = URLEncoder.encode(path.isEmpty() ? "." : path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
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
}
