package gdlanalyze.analyses.sat.encoding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SatTest {
    private final FormulaStore logic = new FormulaStore();
    private final Sat sat = new Sat(logic);

    private int[] variables(int count) {
        return IntStream.generate(() -> logic.variable(false)).limit(count).toArray();
    }

    /** The value that the assumptions force on a literal. */
    private boolean forced(int literal, int[] given) {
        boolean may = sat.isSatisfiable(Budget.unlimited(), logic.and(given), literal);
        assertThat(sat.isSatisfiable(Budget.unlimited(), logic.and(given), Aig.not(literal)))
                .isNotEqualTo(may);
        return may;
    }

    private static int[] setTo(int[] bits, int pattern) {
        return IntStream.range(0, bits.length)
                .map(bit -> bits[bit] ^ (~pattern >> bit & 1))
                .toArray();
    }

    @Test
    void countsExactly() {
        int[] bits = variables(7);
        int[] more = logic.unary().count(bits, 4);
        for (int pattern = 0; pattern < 1 << bits.length; pattern++) {
            for (int i = 0; i < more.length; i++) {
                assertThat(forced(more[i], setTo(bits, pattern))).isEqualTo(Integer.bitCount(pattern) > i);
            }
            assertThat(forced(logic.atMostOne(bits), setTo(bits, pattern))).isEqualTo(Integer.bitCount(pattern) <= 1);
        }
    }

    @Test
    void comparesLevelsExactly() {
        int[] bits = variables(8);
        int[] gain = logic.unary().gain(Arrays.copyOf(bits, 4), Arrays.copyOfRange(bits, 4, 8), 3);
        for (int pattern = 0; pattern < 1 << bits.length; pattern++) {
            int by = Integer.numberOfLeadingZeros(pattern & 15) - Integer.numberOfLeadingZeros(pattern >> 4);
            for (int i = 0; i < gain.length; i++) {
                assertThat(forced(gain[i], setTo(bits, pattern))).isEqualTo(by > i);
            }
        }
    }

    @Test
    void answersFromMemoryAsFromScratch() {
        Random random = new Random(1);
        int[] bits = variables(5);
        Solvers solvers = new Solvers(logic);
        IntSupplier any = () -> bits[random.nextInt(bits.length)] ^ random.nextInt(2);
        int refuted = 0;
        for (int round = 0; round < 3000; round++) {
            int[] assumptions = IntStream.generate(
                            () -> logic.and(any.getAsInt(), logic.or(any.getAsInt(), any.getAsInt())))
                    .limit(2)
                    .toArray();
            Solvers.Result result = solvers.solve(assumptions, false, Long.MAX_VALUE, Budget.unlimited());
            assertThat(result instanceof Solvers.Satisfied)
                    .isEqualTo(sat.isSatisfiable(Budget.unlimited(), assumptions));
            if (result instanceof Solvers.Refuted found) {
                refuted++;
                assertThat(sat.isSatisfiable(
                                Budget.unlimited(),
                                found.core().stream().map(at -> assumptions[at]).toArray()))
                        .isFalse();
            }
        }
        assertThat(refuted).isGreaterThan(100);
    }

    @Test
    void agreesWithTruthTablesOnRandomClauses() {
        Random random = new Random(2);
        int[] bits = variables(12);
        int satisfiable = 0;
        for (int round = 0; round < 200; round++) {
            Sat own = new Sat(logic);
            BitSet models = new BitSet();
            models.set(0, 1 << bits.length);
            for (int clause = 0; clause < 42; clause++) {
                int[] picks =
                        random.ints(2 + random.nextInt(3), 0, 2 * bits.length).toArray();
                own.add(Arrays.stream(picks)
                        .map(pick -> bits[pick / 2] ^ (pick & 1))
                        .toArray());
                for (int model = models.nextSetBit(0); model >= 0; model = models.nextSetBit(model + 1)) {
                    int values = model;
                    models.set(model, Arrays.stream(picks).anyMatch(pick -> (values >> (pick / 2) & 1) != (pick & 1)));
                }
                assertThat(own.isSatisfiable(Budget.unlimited())).isEqualTo(!models.isEmpty());
            }
            satisfiable += models.isEmpty() ? 0 : 1;
        }
        assertThat(satisfiable).isBetween(20, 180);
    }

    @Test
    void aSolverThatABudgetStoppedGoesOnWithAnother() {
        int[][] pigeons = Stream.generate(() -> variables(6)).limit(7).toArray(int[][]::new);
        Stream.of(pigeons).forEach(sat::add);
        IntStream.range(0, 6)
                .forEach(hole -> sat.add(logic.atMostOne(
                        Stream.of(pigeons).mapToInt(pigeon -> pigeon[hole]).toArray())));

        assertThat(sat.solve(1, Budget.unlimited())).isEqualTo(SatSolver.Answer.UNKNOWN);
        assertThatThrownBy(() -> sat.isSatisfiable(Budget.ofWork(100_000))).isInstanceOf(LimitReached.class);

        assertThat(sat.isSatisfiable(Budget.unlimited())).isFalse();
    }
}
