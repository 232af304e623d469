package gdlanalyze.reports.json;

import gdlanalyze.analyses.infer.query.WfsReport;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes a well-founded model as JSON. */
public final class WfsJson {
    private WfsJson() {}

    public static void write(WfsReport report, Writer writer) throws IOException {
        Json json = new Json(writer);
        json.begin();
        if (report.listed()) {
            atoms(json, "true", report, WfsReport.Extent::trueAtoms);
            atoms(json, "undefined", report, WfsReport.Extent::undefinedAtoms);
        }
        json.out.writeObjectFieldStart("counts");
        for (WfsReport.Extent relation : report.relations()) {
            json.object(relation.name(), Optional.of(relation), extent -> {
                json.out.writeNumberField("true", extent.trueCount());
                json.out.writeNumberField("undefined", extent.undefinedCount());
            });
        }
        json.out.writeEndObject();
        if (!report.trace().isEmpty()) {
            json.out.writeArrayFieldStart("trace");
            for (List<String> estimate : report.trace()) {
                json.out.writeArray(estimate.toArray(new String[0]), 0, estimate.size());
            }
            json.out.writeEndArray();
        }
        json.end();
    }

    private static void atoms(Json json, String field, WfsReport report, Function<WfsReport.Extent, List<String>> part)
            throws IOException {
        json.out.writeArrayFieldStart(field);
        for (WfsReport.Extent relation : report.relations()) {
            for (String atom : part.apply(relation)) {
                json.out.writeString(atom);
            }
        }
        json.out.writeEndArray();
    }
}
