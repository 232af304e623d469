package gdlanalyze.datalog.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.engine.Model;
import java.util.List;
import org.junit.jupiter.api.Test;

class DatalogReaderTest {
    private static List<String> trueAtoms(Program program, String pattern) {
        Model model = new EmbeddedEngine().evaluate(program.rules(), program.facts(), Budget.unlimited());
        return model.trueAtoms(DatalogReader.readAtom(pattern)).stream()
                .map(program.notation()::write)
                .toList();
    }

    @Test
    void readsEachSpellingOfNegationAndComments() {
        Program program = DatalogReader.read("""
                n(1). n(2). n(3). n(4). /* block
                comment */ a(1). b(2). c(3). % line
                r(X) :- n(X), not a(X), \\+ b(X), !c(X). // line
                """);

        assertThat(trueAtoms(program, "r(X)")).containsExactly("r(4)");
    }

    @Test
    void anUnderscoreUnderNegationMeansNoneAtAll() {
        Program program = DatalogReader.read("n(1). n(2). e(1,2). sink(X) :- n(X), not e(X,_).");

        assertThat(trueAtoms(program, "sink(X)")).containsExactly("sink(2)");
    }

    @Test
    void equalityBinds() {
        Program program = DatalogReader.read("n(1). r(Y) :- n(X), Y = f(X). r(X) :- n(X), a = b.");

        assertThat(trueAtoms(program, "r(X)")).containsExactly("r(f(1))");
    }

    @Test
    void factFilesMeetQuotedNames() {
        Program program = DatalogReader.read("r(Y) :- knows(\"Ann B\", Y).");
        program.addFacts("knows", "Ann B\tcy\r\nAnn B\tD \"d\"\r\ncy\t1\r\n");

        assertThat(trueAtoms(program, "r(X)")).containsExactly("r(\"D \\\"d\\\"\")", "r(cy)");
    }

    @Test
    void aStringDoesNotRespellTheBareName() {
        Program program = DatalogReader.read("r(12). r(\"12\"). r(a). r('a').");

        assertThat(trueAtoms(program, "r(X)")).containsExactlyInAnyOrder("r(12)", "r(\"12\")", "r(a)");
    }

    @Test
    void aFactFileOfTheWrongWidthIsRefused() {
        Program program = DatalogReader.read("r(X) :- e(X,Y).");

        assertThatThrownBy(() -> program.addFacts("e", "a\tb\na b\n"))
                .isInstanceOfSatisfying(
                        BadProgram.class,
                        bad -> assertThat(bad.problems().get(0).line()).isEqualTo(2));
    }

    @Test
    void reportsEveryBadClauseWithItsLine() {
        assertThatThrownBy(() -> DatalogReader.read("p(X) :- not q(X).\np(1 + 2).\nok.\np(a"))
                .isInstanceOfSatisfying(
                        BadProgram.class,
                        bad -> assertThat(bad.problems())
                                .extracting(problem -> problem.line() + ": " + problem.message())
                                .containsExactly(
                                        "1: unsafe variable X: no positive atom of the body gives it a value",
                                        "2: unexpected '+'; there is no arithmetic",
                                        "4: expected ',' or ')', but found the end"));
    }
}
