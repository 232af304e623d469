package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import gdlanalyze.analyses.check.Method;
import gdlanalyze.analyses.check.Verdict;
import gdlanalyze.analyses.check.inquiry.Evidence;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Digest;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The shapes that recur in the JSON reports. It streams, because a report on a repository can be very large. */
final class Json {
    private static final int SCHEMA_VERSION = 1;

    /** Writes a value, or the fields of an object. */
    @FunctionalInterface
    interface Part<T> {
        void write(T value) throws IOException;
    }

    final JsonGenerator out;

    Json(Writer writer) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        this.out = new JsonFactory()
                .createGenerator(writer)
                .setPrettyPrinter(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                        .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance));
    }

    void begin() throws IOException {
        out.writeStartObject();
        out.writeNumberField("schemaVersion", SCHEMA_VERSION);
    }

    void end() throws IOException {
        out.writeEndObject();
        out.writeRaw('\n');
        out.flush();
    }

    void terms(List<?> terms) throws IOException {
        out.writeStartArray();
        for (Object term : terms) {
            out.writeString(term.toString());
        }
        out.writeEndArray();
    }

    void terms(String field, List<?> terms) throws IOException {
        out.writeFieldName(field);
        terms(terms);
    }

    void number(String field, OptionalInt value) throws IOException {
        if (value.isPresent()) {
            out.writeNumberField(field, value.getAsInt());
        }
    }

    void rounded(OptionalDouble value) throws IOException {
        if (value.isPresent()) {
            out.writeNumber(Math.round(value.getAsDouble() * 100) / 100.0);
        } else {
            out.writeNull();
        }
    }

    void place(String message, Span span) throws IOException {
        out.writeStringField("message", message);
        span(span);
    }

    void play(Play play) throws IOException {
        out.writeArrayFieldStart("moves");
        for (List<Struct> joint : play.moves()) {
            terms(joint);
        }
        out.writeEndArray();
        number("loopStart", play.loopStart());
    }

    void witness(WitnessValidator.Witness witness) throws IOException {
        play(witness.play());
        terms("finalState", witness.lastState());
    }

    void verdict(Verdict verdict) throws IOException {
        out.writeStringField("verdict", verdict.id());
        if (verdict instanceof Verdict.Decided decided) {
            out.writeStringField("method", decided.method().id());
            object("witness", decided.witness(), this::witness);
        } else if (verdict instanceof Verdict.Unknown unknown) {
            unknown(unknown.stop());
        }
    }

    void unknown(Stop stop) throws IOException {
        out.writeStringField("method", Method.NONE.id());
        stop("reason", stop);
    }

    /** The name of a constant in reports, such as {@code win-move}. */
    void name(String field, Enum<?> constant) throws IOException {
        out.writeStringField(field, Digest.name(constant));
    }

    void evidence(Evidence evidence) throws IOException {
        out.writeStringField("evidence", evidence.id());
        if (evidence instanceof Evidence.Observed observed) {
            out.writeNumberField("observedStates", observed.states());
        }
    }

    void numbers(String field, int... values) throws IOException {
        out.writeFieldName(field);
        out.writeArray(values, 0, values.length);
    }

    void optional(String field, Optional<?> value) throws IOException {
        if (value.isPresent()) {
            out.writeStringField(field, value.get().toString());
        }
    }

    void span(Span span) throws IOException {
        out.writeNumberField("line", span.line());
        out.writeNumberField("column", span.column());
        out.writeNumberField("endLine", span.endLine());
        out.writeNumberField("endColumn", span.endColumn());
    }

    void completeness(Optional<Stop> stopped) throws IOException {
        out.writeBooleanField("complete", stopped.isEmpty());
        if (stopped.isPresent()) {
            stop("reason", stopped.get());
        }
    }

    /** The reason in a field of the given name, and its kind beside it. */
    void stop(String field, Stop stop) throws IOException {
        out.writeStringField(field, stop.reason());
        name("stoppedBy", stop.kind());
    }

    <T> void object(String field, Optional<T> value, Part<T> fields) throws IOException {
        if (value.isPresent()) {
            out.writeObjectFieldStart(field);
            fields.write(value.get());
            out.writeEndObject();
        }
    }

    <T> void attempt(String field, Optional<Attempt<T>> value, Part<T> fields) throws IOException {
        object(field, value, attempt -> {
            completeness(attempt.failure());
            if (attempt instanceof Attempt.Done<T> done) {
                fields.write(done.value());
            }
        });
    }

    <T> void objects(String field, List<T> values, Part<T> fields) throws IOException {
        out.writeArrayFieldStart(field);
        for (T value : values) {
            out.writeStartObject();
            fields.write(value);
            out.writeEndObject();
        }
        out.writeEndArray();
    }

    <T> void byRole(String field, List<Struct> roles, List<T> values, Part<T> value) throws IOException {
        out.writeObjectFieldStart(field);
        for (int role = 0; role < roles.size(); role++) {
            out.writeFieldName(roles.get(role).toString());
            value.write(values.get(role));
        }
        out.writeEndObject();
    }
}
