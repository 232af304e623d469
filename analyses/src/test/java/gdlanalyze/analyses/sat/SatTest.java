package gdlanalyze.analyses.sat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SatTest {
    @Test
    void countsExactly() {
        Sat sat = new Sat(Budget.unlimited());
        int[] bits = IntStream.generate(sat::newLiteral).limit(7).toArray();
        int[] more = sat.count(bits, 4);
        for (int pattern = 0; pattern < 1 << bits.length; pattern++) {
            int set = pattern;
            for (int i = 0; i < more.length; i++) {
                int wrong = more[i] ^ (Integer.bitCount(set) > i ? 1 : 0);
                int[] given = IntStream.range(0, bits.length)
                        .map(bit -> bits[bit] ^ (~set >> bit & 1))
                        .toArray();
                assertThat(sat.isSatisfiable(given)).isTrue();
                assertThat(sat.isSatisfiable(IntStream.concat(Arrays.stream(given), IntStream.of(wrong))
                                .toArray()))
                        .isFalse();
            }
        }
    }

    @Test
    void aChoiceAllowsEachLiteralButNoTwo() {
        Sat sat = new Sat(Budget.unlimited());
        int[] options = IntStream.generate(sat::newLiteral).limit(30).toArray();
        sat.addChoice(Gates.TRUE, options);
        for (int one : options) {
            for (int other : options) {
                assertThat(sat.isSatisfiable(one, other)).isEqualTo(one == other);
            }
        }
    }

    @Test
    void aSolverThatABudgetStoppedGoesOnWithAnother() {
        Sat sat = new Sat(Budget.unlimited());
        int[][] pigeons = Stream.generate(
                        () -> IntStream.generate(sat::newLiteral).limit(6).toArray())
                .limit(7)
                .toArray(int[][]::new);
        Stream.of(pigeons).forEach(sat::add);
        IntStream.range(0, 6)
                .forEach(hole -> sat.add(sat.atMostOne(
                        Stream.of(pigeons).mapToInt(pigeon -> pigeon[hole]).toArray())));

        assertThat(sat.solve(1)).isEqualTo(Sat.Answer.UNKNOWN);
        sat.charge(Budget.ofWork(100_000));
        assertThatThrownBy(sat::isSatisfiable).isInstanceOf(LimitReached.class);
        sat.charge(Budget.unlimited());
        assertThat(sat.isSatisfiable()).isFalse();
    }
}
