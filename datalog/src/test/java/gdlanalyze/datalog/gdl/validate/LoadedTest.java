package gdlanalyze.datalog.gdl.validate;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.topdown.Prover;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadedTest {
    private static final String GAME = "(role r) (legal r m) (next f) terminal (goal r 0) (p 1) (q 1)\n";

    private static List<String> problems(String rules) {
        return Loaded.from(GAME + rules).problems().stream()
                .map(p -> p.severity().id() + " " + p.check().id())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (a ?x)                                                  | error unsafe-variable
            (<= (a ?x) (p ?y))                                      | error unsafe-variable
            (<= a (not (p ?x)))                                     | error unsafe-variable
            (<= a (p ?x) (distinct ?x ?y))                          | error unsafe-variable
            (<= (a ?x) (or (p ?x) (q 1)))                           | error unsafe-variable
            (<= a (or (p ?x) (not (q ?x))))                         | error unsafe-variable
            (<= a (not b)) (<= b a)                                 | error unstratified-negation
            (<= (goal r 50) (not (goal r 100)))                     | warning unstratified-negation
            (<= (legal r n) a) (<= a (does r m))                    | error keyword-dependency
            (<= (init f) (not (legal r m)))                         | error keyword-dependency
            (<= (init f) (true f))                                  | error keyword-dependency
            (<= (input r m) (true f))                               | warning keyword-dependency
            (true f)                                                | error keyword-misuse
            (<= (role s) (p 1))                                     | error keyword-misuse
            (goal r)                                                | error keyword-misuse
            (base a b) (base c d)                                   | warning keyword-misuse
            (<= a (init f))                                         | warning keyword-misuse
            (<= (p (s ?x)) (p ?x))                                  | error unbounded-recursion
            (<= (e ?x ?z) (e ?x ?y) (e ?y ?z))                      | warning unbounded-recursion
            """)
    void reports(String rules, String expected) {
        assertThat(problems(rules)).containsExactly(expected);
        assertThat(Loaded.from(GAME + rules).game().isPresent()).isEqualTo(expected.startsWith("warning"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(<= a (not (q ?x)) (distinct ?x 2) (p ?x))",
                "(<= (a ?x) (or (p ?x) (and (q ?x) (not (p ?x)))))",
                "(<= (a ?x) (not (not (p ?x))))",
                "(<= (e ?x ?z) (p ?y) (e ?x ?y) (q ?z))",
                "(<= (p (s ?x)) (p ?x) (q ?x))"
            })
    void accepts(String rules) {
        assertThat(problems(rules)).isEmpty();
    }

    @Test
    void showsTheCycleThroughNegation() {
        assertThat(Loaded.from(GAME + "(<= a (not b)) (<= b c) (<= c a)")
                        .problems()
                        .get(0)
                        .message())
                .endsWith("a -> not b -> c -> a");
    }

    @Test
    void namesEachMissingKeyword() {
        assertThat(Loaded.from("(role r) (next f) (legal r m)").problems())
                .extracting(Diagnostic::message)
                .containsExactly(
                        "no rule or fact defines 'terminal', so play never ends",
                        "no rule or fact defines 'goal', so nobody gets a score");
    }

    @Test
    void manyDisjunctionsStaySmallAndKeepTheirMeaning() {
        String rule = "(p 2) (p 3) (u 2) (u 3) (v 3) (<= (a ?x) (p ?x) "
                + "(or (q ?x) (and (u ?x) (not (v ?x)))) ".repeat(40) + ")";
        Game game = Loaded.from(GAME + rule).game().orElseThrow();

        assertThat(game.program()).hasSizeLessThan(150);
        assertThat(new Prover(game.program(), Budget.unlimited()).answers(new Signature("a", 1).generalAtom()))
                .map(Struct::toString)
                .containsExactlyInAnyOrder("(a 1)", "(a 2)");
    }
}
