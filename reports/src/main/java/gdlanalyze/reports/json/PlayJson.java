package gdlanalyze.reports.json;

import com.fasterxml.jackson.core.JsonGenerator;
import gdlanalyze.analyses.infer.decompose.Decomposition;
import gdlanalyze.analyses.play.Solution;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.api.Digest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Writes the sub-games and the solution of a game. */
final class PlayJson {
    private final Json json;
    private final JsonGenerator out;
    private final List<Struct> roles;

    PlayJson(Json json, List<Struct> roles) {
        this.json = json;
        this.out = json.out;
        this.roles = roles;
    }

    void decomposition(Decomposition found) throws IOException {
        json.name("kind", found.kind());
        json.evidence(found.evidence());
        json.terms("shared", found.shared());
        json.objects("subgames", found.subgames(), part -> {
            json.terms("fluents", part.fluents());
            json.terms("moves", part.moves());
            out.writeBooleanField("relevant", part.relevant());
            json.terms("goalOf", part.goalOf().stream().map(roles::get).toList());
            out.writeBooleanField("ends", part.ends());
            out.writeFieldName("branching");
            json.rounded(OptionalDouble.of(part.branching()));
        });
        json.terms("idleMoves", found.idleMoves());
        out.writeFieldName("ending");
        combination(found.ending());
        json.byRole("goals", roles, found.goals(), this::combination);
        out.writeStringField("saving", found.saving());
    }

    void solution(Attempt<Solution> attempt) throws IOException {
        out.writeBooleanField("exact", attempt.result().map(Solution::exact).orElse(false));
        if (attempt.failure().isPresent()) {
            json.stop("reason", attempt.failure().get());
        }
        if (!(attempt instanceof Attempt.Done<Solution> done)) {
            return;
        }
        Solution found = done.value();
        List<Integer> players = IntStream.range(0, roles.size())
                .filter(role -> !roles.get(role).equals(Keywords.RANDOM))
                .boxed()
                .toList();
        List<Struct> names = players.stream().map(roles::get).toList();
        json.name("method", found.method());
        json.byRole(
                "guaranteed",
                names,
                players,
                role -> out.writeNumber(found.guaranteed().get(role).least()));
        json.byRole(
                "atMost",
                names,
                players,
                role -> out.writeNumber(found.guaranteed().get(role).most()));
        if (!found.scores().isEmpty()) {
            json.byRole(
                    "scores",
                    names,
                    players,
                    role -> json.rounded(OptionalDouble.of(found.scores().get(role))));
        }
        json.optional("outcome", found.outcome().map(Digest::name));
        json.object("line", Optional.of(found.line()), json::play);
        json.objects("moves", found.moves(), move -> {
            out.writeStringField("role", roles.get(move.role()).toString());
            out.writeStringField("move", move.move().toString());
            out.writeNumberField("guaranteed", move.guaranteed().least());
            out.writeNumberField("atMost", move.guaranteed().most());
            out.writeNumberField("probability", Math.round(move.probability() * 1e6) / 1e6);
            out.writeBooleanField("bad", found.isBad(move));
        });
        json.terms("notes", found.notes());
    }

    private void combination(Decomposition.Combination combination) throws IOException {
        out.writeStartObject();
        json.name("form", combination.form());
        json.numbers(
                "subgames",
                combination.parts().stream().mapToInt(Integer::intValue).toArray());
        out.writeEndObject();
    }
}
