package gdlanalyze.reports.json;

import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.lint.repair.Repairs;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecReport;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.reports.api.RepairText;
import java.io.IOException;
import java.util.Optional;

/** Writes the claims of a spec, the repairs, and the comparison with an earlier version. */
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

    void repairs(Repairs repairs) throws IOException {
        RepairText text = new RepairText(game, repairs);
        json.objects("repairs", repairs.found(), repair -> {
            json.out.writeStringField("description", repair.description());
            json.out.writeBooleanField("proved", repair.proved());
            json.objects("edits", text.edits(repair), edit -> {
                json.out.writeNumberField("line", edit.line());
                json.out.writeNumberField("endLine", edit.endLine());
                json.out.writeStringField("text", String.join("\n", edit.lines()));
            });
            json.terms("remaining", repair.remaining().stream().map(Check::id).toList());
        });
        json.object("repairSearch", Optional.of(repairs), search -> {
            json.terms("targets", search.targets().stream().map(Check::id).toList());
            json.out.writeNumberField("listed", search.listed());
            json.out.writeNumberField("tried", search.tried());
            json.out.writeNumberField("examined", search.examined());
            json.completeness(search.stop());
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
