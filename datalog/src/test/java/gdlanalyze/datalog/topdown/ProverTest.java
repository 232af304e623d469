package gdlanalyze.datalog.topdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.engine.NaiveModel;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.text.DatalogReader;
import gdlanalyze.datalog.text.Program;
import gdlanalyze.samples.RandomPrograms;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProverTest {
    private static List<Rule> withFacts(Program program) {
        List<Rule> rules = new ArrayList<>(program.rules());
        for (Signature relation : program.facts().signatures()) {
            for (int row = 0; row < program.facts().relation(relation).size(); row++) {
                rules.add(new Rule(program.facts().atom(relation, row), List.of(), Span.START));
            }
        }
        return rules;
    }

    @Test
    void agreesWithTheDefinitionWhateverIsAskedFirst() {
        List<String> args = List.of("X", "Y", "a", "b", "1", "f(a)", "f(X)");
        for (int seed = 0; seed < 1500; seed++) {
            String source = RandomPrograms.stratified(seed);
            Program program = DatalogReader.read(source);
            Set<Struct> model = NaiveModel.of(program).certain();
            Prover prover = new Prover(withFacts(program), Budget.unlimited());
            Random random = new Random(seed);
            for (int query = 0; query < 12; query++) {
                int relation = random.nextInt(RandomPrograms.RELATIONS);
                String second = relation % 2 == 0 ? "" : "," + args.get(random.nextInt(args.size()));
                Struct goal = DatalogReader.readAtom(
                        "p" + relation + "(" + args.get(random.nextInt(args.size())) + second + ")");
                assertThat(prover.answers(goal))
                        .as("%s in %s", goal, source)
                        .containsExactlyInAnyOrderElementsOf(model.stream()
                                .filter(atom -> Unifier.overlap(goal, atom))
                                .toList());
            }
        }
    }

    @Test
    void answersOnARelationTooLargeToList() {
        String digits = IntStream.range(0, 100).mapToObj(n -> "d(" + n + ").").collect(Collectors.joining());
        Program program =
                DatalogReader.read(digits + "code(A,B,C,D,E,F) :- d(A), d(B), d(C), d(D), d(E), d(F), A != F.");

        assertThat(new Prover(withFacts(program), Budget.ofWork(1_000_000))
                        .answers(DatalogReader.readAtom("code(1,2,3,4,5,F)")))
                .hasSize(99);
    }

    @Test
    void aQueryStoppedByItsBudgetLeavesNoPartialAnswersBehind() {
        String edges = IntStream.range(0, 60)
                .mapToObj(n -> "e(" + n + "," + (n + 1) % 60 + ").")
                .collect(Collectors.joining());
        Program program = DatalogReader.read(edges + "path(X,Y) :- e(X,Y). path(X,Z) :- e(X,Y), path(Y,Z).");
        Prover prover = new Prover(withFacts(program), Budget.ofWork(60_000));
        Struct goal = DatalogReader.readAtom("path(0,Y)");

        assertThatThrownBy(() -> prover.answers(goal)).isInstanceOf(LimitReached.class);
        prover.charge(Budget.unlimited());
        assertThat(prover.answers(goal)).hasSize(60);
    }
}
