package gdlanalyze.datalog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.text.DatalogReader;
import gdlanalyze.datalog.text.Notation;
import gdlanalyze.datalog.text.Program;
import gdlanalyze.samples.RandomPrograms;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EmbeddedEngineTest {
    private static NaiveModel model(String source) {
        return NaiveModel.by(new EmbeddedEngine(), source);
    }

    private static List<String> named(Set<Struct> atoms, String relation) {
        return atoms.stream()
                .filter(atom -> atom.name().equals(relation))
                .map(new Notation()::write)
                .sorted()
                .toList();
    }

    @Test
    void agreesWithTheDefinitionOnRandomPrograms() {
        int threeValued = 0;
        for (int seed = 0; seed < 1500; seed++) {
            String source = RandomPrograms.any(seed);
            NaiveModel expected = NaiveModel.of(DatalogReader.read(source));
            assertThat(model(source)).as(source).isEqualTo(expected);
            threeValued += expected.undefined().isEmpty() ? 0 : 1;
        }
        assertThat(threeValued).isGreaterThan(200);
    }

    @Test
    void solvesTheWinMoveSample() {
        NaiveModel model = model(Samples.read("winmove.dl"));

        assertThat(named(model.certain(), "win")).containsExactly("win(a)", "win(b)", "win(c)", "win(d)", "win(i)");
        assertThat(named(model.certain(), "lose"))
                .containsExactly("lose(e)", "lose(f)", "lose(j)", "lose(k)", "lose(l)", "lose(n)");
        assertThat(named(model.undefined(), "win")).containsExactly("win(g)", "win(h)", "win(m)");
        assertThat(named(model.certain(), "badmove")).containsExactly("badmove(a,b)", "badmove(b,c)", "badmove(c,d)");
    }

    @Test
    void ordersIntegersByValueAndBeforeOtherTerms() {
        NaiveModel model =
                model("n(-3). n(9). n(10). n(a). n(f(1)). before(X) :- n(X), X < 10. after(X) :- n(X), X >= a.");

        assertThat(named(model.certain(), "before")).containsExactly("before(-3)", "before(9)");
        assertThat(named(model.certain(), "after")).containsExactly("after(a)", "after(f(1))");
    }

    @Test
    void workGrowsLinearlyOnAChainOfUnfoundedSets() {
        assertThat(workOnChain(8000)).isLessThan(5 * workOnChain(2000));
    }

    private static long workOnChain(int length) {
        StringBuilder source =
                new StringBuilder("win(X) :- move(X,Y), not win(Y). win(X) :- echo(X). echo(X) :- win(X).");
        IntStream.range(0, length).forEach(n -> source.append("move(" + n + "," + (n + 1) + ")."));
        Program program = DatalogReader.read(source.toString());
        Budget budget = Budget.unlimited();
        Model model = new EmbeddedEngine().evaluate(program.rules(), program.facts(), budget);
        assertThat(model.countTrue(new Signature("win", 1))).isEqualTo(length / 2);
        return budget.used();
    }

    @Test
    void stopsAProgramThatBuildsTermsForEver() {
        assertThatThrownBy(() -> model("n(z). n(s(X)) :- n(X)."))
                .isInstanceOf(LimitReached.class)
                .hasMessageContaining("ever larger terms");
    }

    @Test
    void theAlternatingFixpointGivesTheSameModel() {
        for (int seed = 0; seed < 300; seed++) {
            Program program = DatalogReader.read(RandomPrograms.any(seed));
            NaiveModel expected = NaiveModel.of(program);
            Model model = new AlternatingFixpoint(program.rules(), AlternatingFixpoint.unstratified(program.rules()))
                    .run(
                            program.facts(),
                            (rules, facts) -> new EmbeddedEngine().evaluate(rules, facts, Budget.unlimited()),
                            estimate -> {});
            List<Struct> patterns =
                    program.relations().stream().map(Signature::generalAtom).toList();
            assertThat(patterns.stream().flatMap(p -> model.trueAtoms(p).stream()))
                    .containsExactlyInAnyOrderElementsOf(expected.certain());
            assertThat(patterns.stream().flatMap(p -> model.undefinedAtoms(p).stream()))
                    .containsExactlyInAnyOrderElementsOf(expected.undefined());
        }
    }
}
