package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.check.PropertyVerdict;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.explicit.Simulation;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.symbolic.Argument;
import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Writes the JSON report, one game at a time. {@code report.schema.json}, beside this class, describes it. */
public final class JsonReport implements ReportWriter {
    /** A file that could not be read or analysed. */
    private record Failed(String path, String message) {}

    private final List<Failed> failures = new ArrayList<>();
    private final Json json;

    public JsonReport(Writer out) throws IOException {
        this.json = new Json(out);
        json.begin();
        json.out.writeArrayFieldStart("games");
    }

    @Override
    public void add(GameReport game) throws IOException {
        JsonGenerator out = json.out;
        out.writeStartObject();
        out.writeStringField("path", game.path());
        out.writeStringField("dialect", game.dialect().id());
        json.terms("roles", game.roles());
        json.objects("findings", game.findings(), finding -> finding(finding, game));
        if (game.standing().isPresent()) {
            json.terms("undecided", game.undecided());
        }
        json.attempt("grounding", game.grounding(), grounding -> {
            out.writeNumberField("fluents", grounding.fluents());
            out.writeNumberField("moves", grounding.moves());
            out.writeNumberField("rules", grounding.rules());
        });
        json.object("stateSpace", game.stateSpace(), this::stateSpace);
        if (!game.properties().isEmpty()) {
            json.objects("properties", game.properties(), claim -> claim(claim, game.roles()));
        }
        if (game.spec().isPresent()) {
            new AskedJson(json, game).spec(game.spec().get());
        }
        json.object("comparison", game.change(), new AskedJson(json, game)::comparison);
        if (game.repairs().isPresent()) {
            new AskedJson(json, game).repairs(game.repairs().get());
        }
        if (game.matches().isPresent()) {
            new MatchJson(json, game.roles(), game.matches().get()).write();
        }
        types(game);
        json.object("structure", game.insights().structure(), new StructureJson(json, game.roles())::write);
        json.attempt("decomposition", game.insights().decomposition(), new PlayJson(json, game.roles())::decomposition);
        json.object("solution", game.insights().solution(), new PlayJson(json, game.roles())::solution);
        json.attempt("simulation", game.simulation(), simulation -> simulation(simulation, game.roles()));
        replay(game);
        if (game.query().isPresent()) {
            new QueryJson(json).write(game.query().get());
        }
        out.writeEndObject();
        out.flush();
    }

    @Override
    public void addFailure(String path, String message) {
        failures.add(new Failed(path, message));
    }

    @Override
    public void finish() throws IOException {
        json.out.writeEndArray();
        if (!failures.isEmpty()) {
            json.objects("failures", failures, failure -> {
                json.out.writeStringField("path", failure.path());
                json.out.writeStringField("message", failure.message());
            });
        }
        json.end();
    }

    private void finding(Finding finding, GameReport game) throws IOException {
        Diagnostic diagnostic = finding.diagnostic();
        json.out.writeStringField("rule", diagnostic.check().id());
        json.out.writeStringField("severity", diagnostic.severity().id());
        place(diagnostic.message(), diagnostic.span(), game);
        if (!finding.related().isEmpty()) {
            json.objects("related", finding.related(), related -> place(related.message(), related.span(), game));
        }
        if (!finding.causes().isEmpty()) {
            json.objects("causes", finding.causes(), cause -> place(cause.message(), cause.span(), game));
        }
        json.object("witness", finding.witness(), json::witness);
        json.object("contrast", finding.contrast(), json::witness);
        if (!finding.fix().isEmpty()) {
            json.objects("fix", finding.fix(), edit -> {
                json.out.writeStringField("text", edit.text());
                json.span(edit.span());
            });
        }
    }

    private void place(String message, Span span, GameReport game) throws IOException {
        GameReport.Place place = game.place(span);
        json.optional(
                "path", Optional.of(place.path()).filter(path -> !place.span().equals(span)));
        json.place(message, place.span());
    }

    private void stateSpace(StateSpace space) throws IOException {
        json.completeness(space.stopped());
        json.out.writeNumberField("states", space.states());
        json.out.writeNumberField("terminalStates", space.terminalStates());
        json.number("longestPlay", space.longestPlay());
    }

    private void claim(PropertyVerdict claim, List<Struct> roles) throws IOException {
        json.out.writeStringField("name", claim.property().id());
        if (claim.role().isPresent()) {
            json.out.writeStringField("role", roles.get(claim.role().getAsInt()).toString());
        }
        json.verdict(claim.verdict());
        if (claim.verdict() instanceof Verdict.Decided decided
                && !decided.arguments().isEmpty()) {
            json.objects("certificates", decided.arguments(), this::certificate);
        }
    }

    private void certificate(Argument argument) throws IOException {
        json.out.writeStringField("summary", argument.summary());
        json.objects("invariants", argument.invariants(), statement -> {
            json.out.writeNumberField(statement.atMost() ? "atMost" : "atLeast", statement.count());
            json.terms("of", statement.conditions());
        });
        if (argument.maxMoves().isPresent()) {
            json.out.writeArrayFieldStart("ranking");
            for (List<String> layer : argument.ranking()) {
                json.terms(layer);
            }
            json.out.writeEndArray();
            json.out.writeStringField("maxMoves", argument.maxMoves().get().toString());
        }
    }

    private void types(GameReport game) throws IOException {
        json.object("types", game.types(), attempt -> {
            json.out.writeBooleanField(
                    "exact", attempt.result().map(Types::exact).orElse(false));
            if (attempt instanceof Attempt.Done<Types> done) {
                json.terms("fluents", done.value().fluents());
                json.byRole("moves", game.roles(), done.value().moves(), json::terms);
            } else {
                json.stop("reason", attempt.failure().orElseThrow().after("grounding stopped because"));
            }
            if (game.insights().sorts().isPresent()) {
                new StructureJson(json, game.roles())
                        .sorts(game.insights().sorts().get());
            }
        });
    }

    private void simulation(Simulation simulation, List<Struct> roles) throws IOException {
        JsonGenerator out = json.out;
        out.writeStringField("machine", simulation.onCircuit() ? "circuit" : "rules");
        out.writeNumberField("plays", simulation.plays());
        out.writeNumberField("deadlocks", simulation.deadlocks());
        out.writeNumberField("abandoned", simulation.abandoned());
        out.writeNumberField("states", simulation.states());
        out.writeNumberField("statesPerSecond", simulation.statesPerSecond());
        json.object("length", simulation.lengths(), lengths -> {
            out.writeNumberField("min", lengths.shortest());
            out.writeFieldName("mean");
            json.rounded(OptionalDouble.of(lengths.mean()));
            out.writeNumberField("max", lengths.longest());
        });
        json.byRole("branching", roles, simulation.branching(), mean -> json.rounded(OptionalDouble.of(mean)));
        json.byRole("meanScore", roles, simulation.meanScores(), json::rounded);
    }

    private void replay(GameReport game) throws IOException {
        Attempt<GameReport.Replay> attempt = game.replay().orElse(null);
        if (attempt instanceof Attempt.Stopped<GameReport.Replay> stopped) {
            json.stop("replayStopped", stopped.stop());
        } else if (attempt instanceof Attempt.Done<GameReport.Replay> done) {
            json.objects("replay", done.value().positions(), position -> {
                json.terms("fluents", position.fluents());
                json.out.writeBooleanField("terminal", position.terminal());
                json.byRole("legal", game.roles(), position.legal(), json::terms);
                json.byRole("goals", game.roles(), position.goals(), json::terms);
            });
        }
    }
}
