package gdlanalyze.reports.text;

import gdlanalyze.analyses.infer.query.Failure;
import gdlanalyze.analyses.infer.query.ProofTree;
import gdlanalyze.analyses.infer.query.QueryResult;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Spelling;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows answers with their proof trees, and why there is none. */
final class QueryText {
    private static final int REASON_COLUMN = 60;

    private final Page page;
    private final Spelling spelling;

    QueryText(Page page, Spelling spelling) {
        this.spelling = spelling;
        this.page = page;
    }

    void write(Attempt<QueryResult> attempt) {
        attempt.failure()
                .ifPresent(limit -> page.add(Page.Style.YELLOW, "Unknown")
                        .add(": stopped because " + limit + ".")
                        .end());
        attempt.result().ifPresent(this::write);
    }

    private void write(QueryResult result) {
        for (QueryResult.Answer answer : result.answers()) {
            page.add(Page.Style.GREEN, result.variables().isEmpty() ? "Yes." : bindings(result, answer))
                    .end();
            answer.proofs().forEach(proof -> proof(proof, 2));
        }
        for (QueryResult.Answer answer : result.undefinedAnswers()) {
            page.add(
                            Page.Style.YELLOW,
                            result.variables().isEmpty() ? "Undefined." : "undefined for " + bindings(result, answer))
                    .end();
        }
        if (result.answers().isEmpty() && result.undefinedAnswers().isEmpty()) {
            page.add(Page.Style.RED, "No.").end();
        }
        result.whyNot().forEach(failure -> failure(failure, 2));
        if (!result.undefinedAtoms().isEmpty()) {
            page.add("Undefined in this state: ").flow(spelling.of(result.undefinedAtoms()));
        }
        result.note().ifPresent(note -> page.add("Note: ").wrap(note + "."));
    }

    private String bindings(QueryResult result, QueryResult.Answer answer) {
        return IntStream.range(0, answer.values().size())
                .mapToObj(i -> spelling.of(result.variables().get(i)) + " = "
                        + spelling.of(answer.values().get(i)))
                .collect(Collectors.joining(", "));
    }

    private void proof(ProofTree proof, int indent) {
        String line = proof.rule().map(QueryText::where).orElse("");
        String reason = switch (proof.reason()) {
            case RULE -> line.isEmpty() ? "by the dialect" : "by the rule" + line;
            case FACT -> line.isEmpty() || isWorkedOut(proof) ? "worked out" : "a fact" + line;
            case STATE -> "in the state";
            case MOVE -> "the move made";
            case NEGATION -> "it has no proof";
            case COMPARISON -> "by comparison";
            case REPEATED -> "as above";
            case OMITTED -> "by the rule" + line + "; too deep to show";
        };
        page.tab(indent)
                .add(spelling.of(proof.literal()))
                .tab(REASON_COLUMN)
                .add(Page.Style.DIM, reason)
                .end();
        proof.premises().forEach(premise -> proof(premise, indent + 2));
    }

    private void failure(Failure failure, int indent) {
        int inner = indent;
        if (failure.rule().isPresent()) {
            String ways = failure.ways() > 1
                    ? ", in the first of " + Page.count(failure.ways()) + " ways that get this far"
                    : "";
            page.tab(indent)
                    .add(Page.Style.BOLD, "the rule" + where(failure.rule().get()))
                    .add(ways + ":")
                    .end();
            inner += 2;
        }
        for (Literal held : failure.held()) {
            page.tab(inner)
                    .add(Page.Style.DIM, "holds  ")
                    .add(spelling.of(held))
                    .end();
        }
        page.tab(inner)
                .add(Page.Style.RED, "fails  ")
                .add(spelling.of(failure.failed()))
                .add(Page.Style.DIM, failure.unmatched() ? "  (no rule or fact has such a head)" : "")
                .end();
        for (Failure cause : failure.causes()) {
            failure(cause, inner + 2);
        }
        if (failure.obstacle().isPresent()) {
            proof(failure.obstacle().get(), inner + 2);
        }
    }

    private static String where(Span rule) {
        return rule.equals(Span.START) ? " that the dialect implies" : " on line " + rule.line();
    }

    private boolean isWorkedOut(ProofTree fact) {
        return fact.literal() instanceof Literal.Atom atom
                && spelling.lowering().glosses().containsKey(atom.atom().name());
    }
}
