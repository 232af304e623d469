package gdlanalyze.analyses.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.analyses.support.Games;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The kernel's formulas, and its short cuts, beside what they must mean. */
class EncodingTest {
    private final Formulas formulas = new Formulas();
    private final Tseitin solver = new Tseitin(formulas, CdclSolver::new);

    @Test
    void aTurnKnowsOnlyWhatFollows() {
        Random random = new Random(1);
        int known = 0;
        for (int i = 0; i < 40; i++) {
            Formulas own = new Formulas();
            Tseitin judge = new Tseitin(own, CdclSolver::new);
            Circuit circuit = new TinyGame(random).circuit;
            Turn turn = new Turn(new Frame(own, circuit, true, node -> Frame.OPEN), new int[0]);
            int going = Aig.not(turn.frame.of(circuit.terminal()));
            int[] literals = turn.frame.of(
                    IntStream.range(2, 2 * circuit.gates().nodes()).toArray());
            for (int formula :
                    random.ints(12, 0, literals.length).map(at -> literals[at]).toArray()) {
                IntUnaryOperator knowing = turn.knowing(formula);
                for (int literal :
                        Formulas.filter(literals, one -> one != Aig.TRUE && knowing.applyAsInt(one) == Aig.TRUE)) {
                    assertThat(judge.refutes(going, formula, Aig.not(literal))).isTrue();
                    known++;
                }
            }
        }
        assertThat(known).isGreaterThan(500);
    }

    @Test
    void aDisjunctionImpliesWhatAllItsPartsDo() {
        Circuit circuit = Games.circuit(
                "(role r) (legal r go) (goal r 0) (init a) (init b) (init c) (<= terminal (true a) (true b) (true c))");
        Turn turn = new Turn(new Frame(formulas, circuit, true, node -> Frame.OPEN), new int[0]);
        int[] x = Formulas.each(3, unused -> formulas.gates.free());
        IntUnaryOperator knowing = turn.knowing(formulas.or(formulas.and(x[0], x[1]), formulas.and(x[0], x[2])));
        assertThat(Formulas.map(x, knowing)).containsExactly(Aig.TRUE, x[1], x[2]);
        assertThat(knowing.applyAsInt(turn.frame.of(circuit.terminal()))).isEqualTo(Aig.FALSE);
    }

    @Test
    void randomFormulasGetTheSameAnswerWithMemoryAsWithout() {
        Random random = new Random(1);
        int refuted = 0;
        for (int i = 0; i < 4000; i++) {
            IntArrayList literals = IntArrayList.from(Formulas.each(3, unused -> formulas.gates.free()));
            IntUnaryOperator pick =
                    unused -> literals.get(random.nextInt(literals.size())) ^ (random.nextInt(4) == 0 ? 1 : 0);
            IntStream.range(0, 2)
                    .forEach(gate -> literals.add(formulas.and(Formulas.each(2 + random.nextInt(2), pick))));
            int[] asked = Formulas.each(2 + random.nextInt(2), pick);
            boolean fresh = new Tseitin(formulas, CdclSolver::new).refutes(asked);
            assertThat(solver.refutes(asked)).isEqualTo(fresh);
            refuted += fresh ? 1 : 0;
        }
        assertThat(refuted).isBetween(500, 3500);
    }

    @Test
    void aDefinitionIsPartOfWhatIsRemembered() {
        int never = formulas.gates.free();
        int always = formulas.gates.free();
        formulas.definitions.put(Aig.node(never), () -> Aig.not(never));
        formulas.definitions.put(Aig.node(always), () -> always);
        assertThat(solver.refutes(never)).isTrue();
        assertThat(solver.refutes(always)).isFalse();
    }

    @Test
    void aFrameHasTheValuesOfTheCircuitInEveryNodeOfARecursion() {
        Circuit circuit = Games.circuit("""
(role r) (goal r 0) (node 0) (node 1) (node 2) (node 3)
(<= (legal r (flip ?x)) (node ?x))
(<= (next (open ?x)) (does r (flip ?x)))
(<= (wet 0) (true (open 0)))
(<= (wet ?y) (wet ?x) (node ?y) (distinct ?x ?y) (or (true (open ?x)) (true (open ?y))) (not (true (open 3))))
(<= terminal (wet 1) (wet 2) (wet 3))
""");
        assertThat(circuit.gates().loops()).anyMatch(loop -> loop.sources().length > 1);
        int[] all = Formulas.each(circuit.gates().nodes(), Aig::literal);
        BitParallelEvaluator lanes = new BitParallelEvaluator(circuit);
        for (int state = 0; state < 1 << circuit.fluents(); state++) {
            int bits = state;
            IntStream.range(0, circuit.fluents()).forEach(fluent -> lanes.setFluent(fluent, 0, bits >> fluent & 1));
            lanes.run(Schedule.of(circuit.gates(), all));
            Frame frame = new Frame(
                    formulas,
                    circuit,
                    true,
                    node -> circuit.gates().isLeaf(node) ? bits >> (node - 1) & 1 : Frame.OPEN);
            assertThat(frame.of(all))
                    .isEqualTo(Formulas.map(all, literal -> lanes.isTrue(literal, 0) ? Aig.TRUE : Aig.FALSE));
        }
    }

    @Test
    void aLargeRecursionIsEmptyJustWhereNothingStartsIt() {
        Circuit circuit = Games.circuit(
                "(role r) (goal r 0) (legal r go) (init seed) (<= (wet 0) (true seed)) (<= terminal (wet 79))"
                        + IntStream.range(0, 79)
                                .mapToObj(at -> "(link %d %d) (link %d %d) (init (open %d))"
                                        .formatted(at, at + 1, at + 1, at, at))
                                .collect(Collectors.joining())
                        + "(init (open 79)) (<= (wet ?y) (wet ?x) (link ?x ?y) (true (open ?y)))");
        Frame frame = new Frame(formulas, circuit, true, node -> Frame.OPEN);
        int seed = frame.of(circuit.holds(circuit.game().fluents().stream()
                .map(fluent -> fluent.term().name())
                .toList()
                .indexOf("seed")));
        int wet = frame.of(circuit.terminal());
        assertThat(formulas.definitions).as("the loop is too large to unroll").isNotEmpty();
        assertThat(solver.refutes(wet, Aig.not(seed))).isTrue();
        assertThat(solver.refutes(wet, seed)).isFalse();
    }

    @Test
    void unaryNumbersAddUp() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            List<int[]> numbers = random.ints(1 + random.nextInt(4), 1, 5)
                    .mapToObj(size -> {
                        int value = random.nextInt(size + 1);
                        return Formulas.each(size, digit -> digit < value ? Aig.TRUE : Aig.FALSE);
                    })
                    .toList();
            int most = random.nextInt(12);
            int total = numbers.stream().flatMapToInt(Arrays::stream).sum();
            assertThat(Arrays.stream(formulas.add(numbers, most)).sum()).isEqualTo(Math.min(most, total));
        }
    }
}
