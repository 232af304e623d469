package gdlanalyze.datalog.gdl.validate;

import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.read.KifReader;
import gdlanalyze.datalog.gdl.read.Reading;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A question, as Datalog: rules whose head lists the variables that every answer binds.
 *
 * @param isPrefix whether it was put in GDL, and so to the translation of a game in another dialect
 */
public record Goal(Struct head, List<Variable> variables, List<Rule> alternatives, boolean isPrefix) {
    /**
     * Reads one or more conditions, as they would stand in the body of a rule.
     *
     * @throws IllegalArgumentException if they are not well formed or not safe; the message says why
     */
    public static Goal read(String text) {
        Reading read = KifReader.read("(<= goal " + text + "\n)");
        RuleSheet sheet = read.sheet();
        if (!read.problems().isEmpty()
                || sheet.rules().size() != 1
                || sheet.rules().get(0).body().isEmpty()) {
            throw new IllegalArgumentException("expected conditions in prefix form, such as (legal ?role ?move)");
        }
        Stream.concat(KeywordUse.checkConditions(sheet.rules().get(0)).stream(), Safety.check(sheet).stream())
                .filter(Diagnostic::isError)
                .findFirst()
                .ifPresent(error -> {
                    throw new IllegalArgumentException(error.message());
                });
        Body body = Body.of(sheet.rules().get(0));
        if (body.alternatives() > Translator.MAX_ALTERNATIVES) {
            throw new IllegalArgumentException(
                    "its 'or's multiply out to over " + Translator.MAX_ALTERNATIVES + " cases");
        }
        List<Variable> variables = body.variables().stream().filter(body::binds).toList();
        Struct head = new Struct(Signature.generatedName("goal", 0), List.copyOf(variables));
        return new Goal(
                head,
                variables,
                Translator.multiplyOut(body).stream()
                        .map(literals -> new Rule(head, literals, Span.START))
                        .toList(),
                true);
    }
}
