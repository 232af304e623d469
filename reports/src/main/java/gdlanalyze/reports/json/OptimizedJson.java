package gdlanalyze.reports.json;

import gdlanalyze.analyses.transform.optimize.Equivalence;
import gdlanalyze.analyses.transform.optimize.Optimized;
import gdlanalyze.analyses.transform.optimize.Reasoner;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.OptionalDouble;

/** Writes an optimised game, with what was changed and how that was checked. */
public final class OptimizedJson {
    private OptimizedJson() {}

    public static void write(String path, Optimized result, String rules, Writer writer) throws IOException {
        Json json = new Json(writer);
        json.begin();
        json.out.writeStringField("path", path);
        json.out.writeStringField("rules", rules);
        json.out.writeStringField(
                "equivalence", result.equivalence() instanceof Equivalence.Proved ? "proved" : "tested");
        if (result.equivalence() instanceof Equivalence.Tested tested) {
            json.out.writeNumberField("testedStates", tested.states());
        }
        json.out.writeFieldName("gain");
        json.rounded(OptionalDouble.of(result.gain()));
        json.out.writeObjectFieldStart("gains");
        for (Map.Entry<Reasoner, Optimized.Gain> gain : result.gains().entrySet()) {
            json.out.writeFieldName(gain.getKey().id());
            json.rounded(
                    gain.getValue().isMeasured()
                            ? OptionalDouble.of(gain.getValue().factor())
                            : OptionalDouble.empty());
        }
        json.out.writeEndObject();
        json.objects("changes", result.changes(), change -> {
            json.out.writeStringField("pass", change.pass().id());
            json.place(change.reason(), change.span());
        });
        json.end();
    }
}
