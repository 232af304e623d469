package gdlanalyze.analyses.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The kernel's guards that random proofs seldom meet. */
class KernelTest {
    private static final Proof.Split UNSPLIT = new Proof.Split(new int[0], List.of());
    private static final Proof.Conclusion NOTHING = never(Aig.FALSE);

    /** A token walks from 0 to 3, where play ends. Place 4 is in the grounding but is never reached. */
    private final Circuit circuit = Games.circuit("""
            (role r) (legal r go) (legal r run) (goal r 0) (init (at 0)) (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4)
            (<= (next (at ?y)) (true (at ?x)) (succ ?x ?y))
            (<= terminal (true (at 3)))
            """).overlay();

    private final Proof.Constraint somewhere = new Proof.AtLeastOne(at(0, 1, 2, 3));
    private final Proof.Constraint single = new Proof.AtMostOne(at(0, 1, 2, 3, 4));

    @Test
    void aConclusionNeedsAllItsInvariants() {
        assertThat(accepts(proof(new Proof.Never(at(4)[0], 0, new int[] {0, 1}), somewhere, single)))
                .isTrue();
        assertThat(accepts(proof(new Proof.Never(at(4)[0], 0, new int[] {0, 1}), somewhere)))
                .isFalse();
    }

    @Test
    void aLaterProofMayUseOnlyWhatPassed() {
        Kernel kernel = new Kernel(circuit, CdclSolver::new);
        Proof later = proof(new Proof.Never(at(4)[0], 0, new int[] {0, 1}));
        assertThat(kernel.check(proof(never(Aig.TRUE), somewhere, single)).test(Budget.unlimited()))
                .isFalse();
        assertThat(kernel.hasProved(0)).isFalse();
        assertThat(kernel.check(later).test(Budget.unlimited())).isFalse();
        assertThat(kernel.check(proof(NOTHING, somewhere, single)).test(Budget.unlimited()))
                .isTrue();
        assertThat(kernel.hasProved(0)).isTrue();
        assertThat(kernel.check(later).test(Budget.unlimited())).isTrue();
    }

    @Test
    void aFactAboutOneOverlaySaysNothingOfAnother() {
        Circuit one = circuit.overlay();
        Circuit other = circuit.overlay();
        int twice = one.gates().and(at(0, 1));
        assertThat(other.gates().and(at(0)[0], Aig.not(at(1)[0]))).isEqualTo(twice);
        Kernel kernel = new Kernel(one, CdclSolver::new);
        assertThat(kernel.check(proof(NOTHING, single, new Proof.AtMostOne(new int[] {twice, Aig.TRUE})))
                        .test(Budget.unlimited()))
                .isTrue();
        Kernel second = kernel.forOverlay(other);
        assertThat(second.hasProved(0)).isTrue();
        assertThat(second.check(proof(new Proof.Never(twice, 0, new int[] {1}))).test(Budget.unlimited()))
                .isFalse();
    }

    @Test
    void aFactAboutOneCircuitSaysNothingOfAnotherWithTheSameGates() {
        Circuit whole = Games.circuit("(role r) (legal r go) (goal r 0) (next seen) (<= terminal (true none))");
        Kernel kernel = new Kernel(whole.withoutIrrelevantFluents(), CdclSolver::new);
        assertThat(kernel.check(proof(NOTHING, new Proof.AtLeastOne(new int[] {Aig.not(whole.holds(0))})))
                        .test(Budget.unlimited()))
                .isTrue();
        assertThat(kernel.forOverlay(whole).hasProved(0)).isFalse();
    }

    @Test
    void aLemmaThatFailedIsNoPremiseWhenAskedAgain() {
        Proof.Lemma wrong = new Proof.Lemma(0, new Proof.AtLeastOne(at(4)), new int[] {0}, new int[0], -1);
        Predicate<Budget> check =
                new Kernel(circuit, CdclSolver::new).check(new Proof(new int[0], List.of(), List.of(wrong), NOTHING));
        assertThat(check.test(Budget.unlimited())).isFalse();
        assertThat(check.test(Budget.unlimited())).isFalse();
    }

    @Test
    void aLemmaMayTakeTheValuesOfAGroupOneByOne() {
        int early = circuit.gates().or(at(0, 1));
        int late = circuit.gates().or(at(2, 3));
        assertThat(acceptsByGroup(single, new Proof.AtMostOne(new int[] {early, late})))
                .isTrue();
        assertThat(acceptsByGroup(single, new Proof.AtMostOne(new int[] {early, at(1)[0]})))
                .isFalse();
    }

    @Test
    void aGroupWithAConstantOrTwoLiteralsOfOneNodeIsRefused() {
        Proof.Constraint trivial = new Proof.AtLeastOne(new int[] {Aig.TRUE});
        assertThat(acceptsByGroup(new Proof.AtMostOne(new int[] {Aig.FALSE, at(0)[0]}), trivial))
                .isFalse();
        assertThat(acceptsByGroup(new Proof.AtMostOne(new int[] {at(0)[0], Aig.not(at(0)[0])}), trivial))
                .isFalse();
        assertThat(acceptsByGroup(new Proof.AtMostOne(at(0)), trivial)).isTrue();
    }

    @Test
    void aCheckThatABudgetStopsGoesOnToTheSameAnswer() {
        for (int place : new int[] {3, 4}) {
            Predicate<Budget> check = new Kernel(circuit, CdclSolver::new)
                    .check(proof(new Proof.Never(at(place)[0], 0, new int[] {0, 1}), somewhere, single));
            assertThat(Attempt.of(() -> check.test(Budget.ofWork(1))).failure()).isPresent();
            assertThat(LongStream.iterate(1, work -> 2 * work)
                            .mapToObj(work -> Attempt.of(() -> check.test(Budget.ofWork(work)))
                                    .result())
                            .filter(Optional::isPresent)
                            .findFirst()
                            .orElseThrow())
                    .contains(place == 4);
        }
    }

    @Test
    void invariantsTurnsAndRankingsMayReadNoMoveAndNoFreeNode() {
        for (int input : new int[] {circuit.does(0), circuit.gates().free()}) {
            int[] either = {input, Aig.not(input)};
            assertThat(accepts(proof(NOTHING, new Proof.AtLeastOne(either)))).isFalse();
            assertThat(accepts(new Proof(either, List.of(), List.of(), NOTHING)))
                    .isFalse();
            assertThat(accepts(proof(ranking(4, List.of(), List.of(List.of(sum(either)))), somewhere)))
                    .isFalse();
        }
        int[] last = {at(4)[0], Aig.not(at(4)[0])};
        assertThat(accepts(proof(ranking(4, List.of(), List.of(List.of(sum(last)))), somewhere)))
                .isTrue();
    }

    @Test
    void theBoundOnAPlayFollowsFromTheRanking() {
        Kernel kernel = new Kernel(circuit, CdclSolver::new);
        List<List<Proof.Sum>> places =
                IntStream.range(0, 3).mapToObj(place -> List.of(sum(at(place)))).toList();
        assertThat(accepts(proof(ranking(1, List.of(UNSPLIT), places), somewhere, single)))
                .isTrue();
        assertThat(kernel.maxMoves(ranking(1, List.of(UNSPLIT), places))).isEqualTo(3);
        assertThat(kernel.maxMoves(ranking(1, List.of(), places))).isEqualTo(4);
        assertThat(kernel.maxMoves(ranking(2, List.of(), places))).isEqualTo(9);
        assertThat(kernel.maxMoves(ranking(
                        1,
                        List.of(UNSPLIT),
                        List.of(List.of(sum(at(4))), places.get(0), places.get(1), places.get(2)))))
                .isEqualTo(3);
    }

    @Test
    void aStrideOfNoMovesProvesNothing() {
        assertThat(accepts(proof(ranking(0, List.of(), List.of()), somewhere))).isFalse();
        assertThat(accepts(proof(ranking(-1, List.of(), List.of()), somewhere))).isFalse();
    }

    @Test
    void aWideGroupHasAtMostOneTrueLiteralExactlyWhenItShould() {
        for (int size = 6; size <= 11; size++) {
            for (int first = 0; first < size; first++) {
                for (int second = first; second < size; second++) {
                    int[] literals = new int[size];
                    Arrays.fill(literals, at(0)[0]);
                    literals[first] = Aig.not(at(0)[0]);
                    literals[second] = Aig.not(at(0)[0]);
                    Formulas formulas = new Formulas();
                    int free = formulas.gates.free();
                    int[] open = Arrays.stream(literals)
                            .map(literal -> free ^ (literal & 1))
                            .toArray();
                    assertThat(new Tseitin(formulas, CdclSolver::new).refutes(Aig.not(free), formulas.atMostOne(open)))
                            .isEqualTo(first != second);
                }
            }
        }
    }

    @Test
    void aLargeLoopMayTakeAnyFixpointButNothingElse() {
        String links = IntStream.range(0, 90)
                .mapToObj(i -> "(link %d %d)".formatted(i, (i + 1) % 90))
                .collect(Collectors.joining(" "));
        Circuit ring = Games.circuit(links + """
                (role r) (goal r 0) (<= (legal r (flip ?x)) (link ?x ?y))
                (<= (next (open ?x)) (does r (flip ?x)))
                (<= (wet ?x) (true (open ?x)))
                (<= (wet ?y) (wet ?x) (link ?x ?y) (not (true (open ?x))))
                (<= (wet ?x) (wet ?y) (link ?x ?y))
                (<= terminal (wet 5))
                """).overlay();
        assertThat(ring.gates().loops()).anyMatch(loop -> loop.sources().length * (loop.to() - loop.from()) > 5000);
        int dryThoughOpen = ring.gates().and(ring.holds(89), Aig.not(ring.terminal()));
        int dryAndShut = ring.gates().and(Aig.not(ring.holds(89)), Aig.not(ring.terminal()));
        Kernel kernel = new Kernel(ring, CdclSolver::new);
        assertThat(kernel.check(proof(never(dryThoughOpen))).test(Budget.unlimited()))
                .isTrue();
        assertThat(kernel.check(proof(never(dryAndShut))).test(Budget.unlimited()))
                .isFalse();
        assertThat(kernel.check(proof(never(ring.terminal()))).test(Budget.unlimited()))
                .isFalse();
    }

    private boolean acceptsByGroup(Proof.Constraint group, Proof.Constraint goal) {
        return accepts(new Proof(
                new int[0],
                List.of(new Proof.Invariant(0, group, UNSPLIT)),
                List.of(new Proof.Lemma(1, goal, new int[] {0}, new int[0], 0)),
                NOTHING));
    }

    private int[] at(int... places) {
        return Arrays.stream(places).map(circuit::holds).toArray();
    }

    private static Proof.Conclusion never(int literal) {
        return new Proof.Never(literal, 0, new int[0]);
    }

    private static Proof.Sum sum(int[] anyOf) {
        return new Proof.Sum(List.of(new Proof.Counter(anyOf, false, false)), 1);
    }

    private static Proof.Ends ranking(int stride, List<Proof.Split> steady, List<List<Proof.Sum>> layers) {
        return new Proof.Ends(
                layers.stream()
                        .map(layer -> layer.stream()
                                .map(sum -> new Proof.Measure(sum, UNSPLIT))
                                .toList())
                        .toList(),
                stride,
                new Proof.Split(new int[0], List.of(new Proof.Case(-1, new int[0], 0, new int[] {0}))),
                steady);
    }

    private static Proof proof(Proof.Conclusion conclusion, Proof.Constraint... invariants) {
        return new Proof(
                new int[0],
                IntStream.range(0, invariants.length)
                        .mapToObj(id -> new Proof.Invariant(id, invariants[id], UNSPLIT))
                        .toList(),
                List.of(),
                conclusion);
    }

    private boolean accepts(Proof proof) {
        return new Kernel(circuit, CdclSolver::new).check(proof).test(Budget.unlimited());
    }
}
