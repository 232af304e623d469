package gdlanalyze.analyses.sat;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiagramSolverTest {
    private static final int VARIABLES = 9;

    private final Aig gates = new Aig(0);
    private final Exclusions exclusions = new Exclusions();

    private int[] variables(int count) {
        return IntStream.generate(gates::free).limit(count).toArray();
    }

    private int atMostOne(int... literals) {
        return exclusions.add(Aig.not(gates.atLeastTwo(literals)), literals);
    }

    private Optional<BitSet> refute(int... assumptions) {
        return new DiagramSolver(gates, exclusions, assumptions).refute(Budget.ofWork(200_000_000));
    }

    /** The first {@link #VARIABLES} nodes must be the variables. */
    private boolean isSatisfiable(int[] literals) {
        int[] cone = gates.cone(literals).stream().toArray();
        boolean[] values = new boolean[gates.nodes()];
        IntPredicate holds = literal -> values[Aig.node(literal)] != Aig.isNegated(literal);
        return IntStream.range(0, 1 << VARIABLES).anyMatch(bits -> {
            for (int node : cone) {
                values[node] = node > VARIABLES
                        ? Arrays.stream(gates.operands(node)).allMatch(holds)
                        : (bits << 1 >> node & 1) != 0;
            }
            return Arrays.stream(literals).allMatch(holds);
        });
    }

    @Test
    void eachCoreIsUnsatisfiableAndEachImpossibleQuestionIsRefuted() {
        Random random = new Random(1);
        int[] free = variables(VARIABLES);
        int refuted = 0;
        int withPremises = 0;
        for (int trial = 0; trial < 1000; trial++) {
            IntArrayList pool = IntArrayList.from(free);
            IntSupplier any = () -> pool.get(random.nextInt(pool.size())) ^ random.nextInt(2);
            IntSupplier group = () -> atMostOne(random.ints(2 + random.nextInt(4), 0, VARIABLES)
                    .map(at -> free[at] ^ (random.nextInt(12) == 0 ? 1 : 0))
                    .toArray());
            for (int gate = 0; gate < 12; gate++) {
                pool.add(
                        gate % 6 == 0
                                ? group.getAsInt()
                                : gates.and(IntStream.generate(any)
                                        .limit(2 + random.nextInt(2))
                                        .toArray()));
            }
            int someValue =
                    gates.or(random.ints(2, 0, VARIABLES).map(at -> free[at]).toArray());
            int[] assumptions = {
                gates.and(any.getAsInt(), any.getAsInt(), someValue),
                group.getAsInt(),
                any.getAsInt(),
                group.getAsInt(),
                any.getAsInt()
            };

            Optional<BitSet> core = refute(assumptions);

            assertThat(core.isPresent() || isSatisfiable(new int[] {assumptions[0]}))
                    .isTrue();
            core.ifPresent(places -> assertThat(isSatisfiable(
                            places.stream().map(at -> assumptions[at]).toArray()))
                    .isFalse());
            refuted += core.isPresent() ? 1 : 0;
            withPremises += core.isPresent() && isSatisfiable(new int[] {assumptions[0]}) ? 1 : 0;
        }
        assertThat(refuted).isBetween(200, 900);
        assertThat(withPremises).isGreaterThan(60);
    }

    @Test
    void aSumOfTwoCountersHasOneValue() {
        int[] one = variables(60);
        int[] other = variables(60);
        int[] sum = IntStream.range(0, 60)
                .map(total -> gates.or(IntStream.rangeClosed(0, total)
                        .map(part -> gates.and(one[part], other[total - part]))
                        .toArray()))
                .toArray();

        assertThat(refute(gates.atLeastTwo(sum), atMostOne(one), gates.or(one), atMostOne(other)))
                .map(BitSet::toString)
                .contains("{0, 1, 3}");
    }

    @Test
    void aGateThatIsTooLargeIsCutAndNotTakenForAConstant() {
        // The first half of the variables is read last, so the pairs lie far apart in the order.
        int[] early = variables(14);
        int[] late = variables(14);
        int somePair = gates.or(IntStream.range(0, 14)
                .map(at -> gates.and(early[at], gates.and(late[at], gates.or(late))))
                .toArray());
        int flag = gates.free();
        int same = Aig.not(gates.xor(somePair, flag));

        assertThat(refute(gates.and(same, flag))).isEmpty();
        assertThat(refute(gates.and(same, Aig.not(flag)))).isEmpty();
        assertThat(refute(gates.and(same, flag, Aig.not(somePair)))).isPresent();
    }
}
