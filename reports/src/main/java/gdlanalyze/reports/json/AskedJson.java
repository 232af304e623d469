package gdlanalyze.reports.json;

import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import java.io.IOException;
import java.util.Optional;

/** Writes the claims of a spec, and the comparison with an earlier version. */
record AskedJson(Json json, GameReport game) {
    void spec(SpecReport spec) throws IOException {
        json.optional("spec", Optional.of(spec.file().path()).filter(path -> !spec.isGoal()));
        json.objects("claims", spec.claims(), claim -> {
            json.out.writeStringField("kind", claim.kind().id());
            json.out.writeStringField("name", claim.name());
            json.out.writeNumberField("line", claim.line());
            json.verdict(claim.verdict());
        });
    }

    void comparison(Change change) throws IOException {
        json.out.writeStringField("old", change.oldPath());
        json.out.writeStringField("verdict", change.sameness().id());
        if (change.sameness() instanceof Sameness.Same same) {
            json.out.writeStringField("method", same.method().id());
        } else if (change.sameness() instanceof Sameness.Unknown unknown) {
            json.unknown(unknown.stop());
        } else if (change.sameness() instanceof Sameness.Different different) {
            json.out.writeStringField("method", different.method().id());
            json.object("witness", Optional.of(different.witness()), json::witness);
            json.objects("differences", different.differences(), difference -> {
                json.name("what", difference.what());
                json.optional("role", difference.role());
                json.terms("onlyOld", difference.onlyOld());
                json.terms("onlyNew", difference.onlyNew());
            });
            json.objects("oldRules", change.oldRules(), cause -> json.place(cause.message(), cause.span()));
            json.objects("newRules", change.newRules(), cause -> json.place(cause.message(), cause.span()));
            json.objects("verdicts", change.verdicts(), shift -> {
                json.out.writeStringField("name", shift.property().id());
                json.optional("role", shift.role());
                json.out.writeStringField("old", shift.before());
                json.out.writeStringField("new", shift.after());
            });
        }
    }
}
