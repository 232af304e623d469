package gdlanalyze.reports.json;

import gdlanalyze.analyses.infer.query.Failure;
import gdlanalyze.analyses.infer.query.ProofTree;
import gdlanalyze.analyses.infer.query.QueryResult;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Variable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Writes the answers to a query into the report on a game. */
final class QueryJson {
    private final Json json;

    QueryJson(Json json) {
        this.json = json;
    }

    void write(Attempt<QueryResult> attempt) throws IOException {
        if (!(attempt instanceof Attempt.Done<QueryResult> done)) {
            json.stop("queryStopped", attempt.failure().orElseThrow());
            return;
        }
        QueryResult result = done.value();
        json.objects("answers", result.answers(), answer -> answer(result.variables(), answer));
        if (!result.whyNot().isEmpty()) {
            json.objects("whyNot", result.whyNot(), this::failure);
        }
        if (!result.undefinedAtoms().isEmpty()) {
            json.objects("undefinedAnswers", result.undefinedAnswers(), answer -> answer(result.variables(), answer));
            json.terms("undefined", result.undefinedAtoms());
        }
        if (result.note().isPresent()) {
            json.out.writeStringField("queryNote", result.note().get());
        }
    }

    private void answer(List<Variable> variables, QueryResult.Answer answer) throws IOException {
        json.out.writeObjectFieldStart("bindings");
        for (int i = 0; i < variables.size(); i++) {
            json.out.writeStringField(
                    variables.get(i).name(), answer.values().get(i).toString());
        }
        json.out.writeEndObject();
        json.objects("proofs", answer.proofs(), this::proof);
    }

    private void proof(ProofTree proof) throws IOException {
        json.out.writeStringField("literal", proof.literal().toString());
        json.out.writeStringField("by", proof.reason().id());
        line(proof.rule());
        if (!proof.premises().isEmpty()) {
            json.objects("premises", proof.premises(), this::proof);
        }
    }

    private void failure(Failure failure) throws IOException {
        line(failure.rule());
        json.terms("held", failure.held());
        json.out.writeStringField("failed", failure.failed().toString());
        json.out.writeNumberField("ways", failure.ways());
        json.out.writeBooleanField("unmatched", failure.unmatched());
        if (!failure.causes().isEmpty()) {
            json.objects("causes", failure.causes(), this::failure);
        }
        json.object("obstacle", failure.obstacle(), this::proof);
    }

    private void line(Optional<Span> rule) throws IOException {
        json.number("line", rule.stream().mapToInt(Span::line).findFirst());
    }
}
