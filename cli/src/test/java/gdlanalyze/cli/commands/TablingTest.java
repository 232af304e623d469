package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that were written for the tabling of SWI-Prolog or XSB. */
class TablingTest {
    @TempDir
    Path folder;

    private Run wfs(String program) throws IOException {
        return Run.of("wfs", Files.writeString(folder.resolve("program.pl"), program), "--format", "json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                ":- table a/0, b/0. a :- tnot(b). b :- tnot a. c :- tnot(d).#c#a b",
                ":- import tnot/1 from tables. :- table (a/0, b/0) as subsumptive. a :- true. b :- fail. c :- not b.#a c#''",
                "a :- undefined. b :- tnot(a). c :- not false.#c#a b",
                "fail :- b. b. a :- fail.#a b fail#''"
            })
    void theyGetPrologsModel(String program, String certain, String undefined) throws IOException {
        JsonNode model = wfs(program).json();
        assertThat(model.get("true")
                        .valueStream()
                        .map(JsonNode::asText)
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(certain);
        assertThat(model.get("undefined")
                        .valueStream()
                        .map(JsonNode::asText)
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .isEqualTo(undefined);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            value = {
                ":- table path(_,_,min).#modes",
                ":- initialization(main).#initialization",
                "p(X) :- between(1,3,X).#between/3",
                "p :- q, !.#cut",
                "p :- q ; r.#disjunction",
                "p(X) :- q(Y), X is Y.#arithmetic",
                ":- table p/0. p :- \\+ p.#tnot",
                "p(X) :- tnot(q(X)), r(X).#before each variable has a value",
                ":- table p/0. p :- X = Y, X \\= b, q(Y).#before each variable has a value",
                ":- table p/0. p :- e < 3.#only integers"
            })
    void orAnErrorNamesWhatIsUnsupported(String program, String cause) throws IOException {
        Run run = wfs(program);
        assertThat(run.status()).isEqualTo(ExitStatus.TROUBLE);
        assertThat(run.err()).contains("program.pl:1:", cause);
    }

    @Test
    void aPredicateWithNoRuleOrFactGetsAWarning() throws IOException {
        assertThat(wfs("sunny :- tnot(rain), true.").err())
                .contains("warning: rain/0")
                .doesNotContain("true");
    }
}
