package gdlanalyze.analyses.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.cases.Cases;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CertificateCheckerTest {
    /** A token walks from 0 to 3, where play ends. Place 4 is in the grounding but is never reached. */
    private final Circuit circuit = Games.circuit("""
            (role r) (legal r go) (goal r 0) (init (at 0)) (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4)
            (<= (next (at ?y)) (true (at ?x)) (succ ?x ?y))
            (<= terminal (true (at 3)))
            """);

    private final Constraint somewhere = new Constraint.AtLeastOne(at(0), at(1), at(2), at(3));
    private final Constraint single = new Constraint.AtMostOne(at(0), at(1), at(2), at(3), at(4));

    private int at(int place) {
        return circuit.holds(place);
    }

    private boolean accepts(List<Constraint> invariants, Certificate.Conclusion conclusion, Lemma... lemmas) {
        return new CertificateChecker(new Cases(circuit), question -> Optional.empty())
                .accepts(new Certificate(invariants, List.of(lemmas), conclusion), Budget.unlimited());
    }

    private Certificate.Ends ranking(int... places) {
        return new Certificate.Ends(new Ranking(
                Arrays.stream(places)
                        .mapToObj(place -> (Layer) new Layer.OneWay(List.of(Condition.of(at(place)))))
                        .toList(),
                1,
                false));
    }

    private static Certificate.Ends dwindles(Count count, int stride) {
        return new Certificate.Ends(new Ranking(List.of(new Layer.Dwindling(count)), stride, false));
    }

    @Test
    void aHintMayNotNameWhatTheCertificateLacks() {
        Constraint impossible = new Constraint.AtLeastOne(Aig.FALSE);
        CertificateChecker checker =
                new CertificateChecker(new Cases(circuit), question -> Optional.of(List.of(impossible)));
        assertThat(checker.accepts(
                        new Certificate(List.of(somewhere, single), List.of(), new Certificate.Never(at(3), 0)),
                        Budget.unlimited()))
                .isFalse();
        assertThat(checker.accepts(
                        new Certificate(List.of(somewhere, single), List.of(), new Certificate.Never(at(4), 0)),
                        Budget.unlimited()))
                .isTrue();
    }

    @Test
    void aWrongGuessAtTheTurnsHidesNoMove() {
        CertificateChecker checker =
                new CertificateChecker(new Cases(circuit, at(0), at(1)), question -> Optional.empty());
        Certificate stops = new Certificate(
                List.of(new Constraint.AtLeastOne(Aig.not(at(3)))), List.of(), new Certificate.Itself());
        assertThat(checker.accepts(stops, Budget.unlimited())).isFalse();
    }

    @Test
    void aConclusionNeedsAllItsInvariants() {
        assertThat(accepts(List.of(somewhere, single), new Certificate.Never(at(4), 0)))
                .isTrue();
        assertThat(accepts(List.of(somewhere), new Certificate.Never(at(4), 0))).isFalse();
        assertThat(accepts(List.of(somewhere, single), new Certificate.Never(at(3), 0)))
                .isFalse();
    }

    @Test
    void anInvariantMustHoldAtTheStartAndBeKept() {
        assertThat(accepts(List.of(new Constraint.AtLeastOne(Aig.not(at(0)))), new Certificate.Itself()))
                .isFalse();
        assertThat(accepts(List.of(new Constraint.AtLeastOne(at(0), at(1), at(2))), new Certificate.Itself()))
                .isFalse();
    }

    @Test
    void aLemmaMustFollowAndMayNotRestOnItself() {
        Constraint notBeyond = new Constraint.AtLeastOne(Aig.not(at(4)));
        Constraint notLast = new Constraint.AtLeastOne(Aig.not(at(3)));

        assertThat(accepts(List.of(somewhere, single), new Certificate.Itself(), new Lemma(notBeyond, new int[0])))
                .isTrue();
        assertThat(accepts(List.of(somewhere, single), new Certificate.Itself(), new Lemma(notLast, new int[0])))
                .isFalse();
        assertThat(accepts(List.of(), new Certificate.Itself(), new Lemma(notLast, new int[] {Aig.node(at(3))})))
                .isFalse();
    }

    @Test
    void deepInductionNeedsItsBaseCase() {
        // No state has the token at 2 after three moves, but the play gets there after two.
        assertThat(accepts(List.of(), new Certificate.Never(at(2), 3))).isFalse();
        assertThat(accepts(List.of(), new Certificate.Never(at(4), 1))).isTrue();
    }

    @Test
    void aRankingMustBeInOrderAndCoverEveryMove() {
        assertThat(accepts(List.of(somewhere), ranking(0, 1, 2))).isTrue();
        assertThat(accepts(List.of(somewhere), ranking(1, 0, 2))).isFalse();
        assertThat(accepts(List.of(somewhere), ranking(0, 1))).isFalse();
        assertThat(accepts(List.of(), ranking(0, 1, 2))).isFalse();
    }

    @Test
    void aCountMustNeverRiseAndMustFallInTime() {
        Count early = new Count(List.of(new Addend.Tally(List.of(Condition.of(at(0)), Condition.of(at(1))))), 2);

        assertThat(accepts(List.of(somewhere), dwindles(early, 2))).isTrue();
        assertThat(accepts(List.of(somewhere), dwindles(early, 1))).isFalse();
        assertThat(accepts(List.of(somewhere), dwindles(early.negated(), 4))).isFalse();
        assertThat(accepts(List.of(new Constraint.AtMost(early.negated(), 1)), new Certificate.Itself()))
                .isFalse();
    }
}
