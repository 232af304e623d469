package gdlanalyze.analyses.check.abstraction;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.explicit.ExhaustiveSearch;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.RandomGames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AbstractProverTest {
    private static final String CLOCK = """
      (role ann) (init (step 0)) (succ 0 1) (succ 1 2) (succ 2 3)
      (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
      (<= terminal (true (step 3)))
      (spot a) (spot b)
      (<= (next (on ?x)) (does ann (put ?x)))
      (<= (next (on ?x)) (true (on ?x)))
      (<= (legal ann (put ?x)) (spot ?x) (not (true (on ?x))))
      """;

    private static List<AbstractProver.Exclusion> exclusions(String text) {
        RuleMachine machine = Games.rules(text);
        return AbstractProver.exclude(Set.copyOf(Target.all(machine.game())), machine, 1, Budget.ofWork(300_000_000));
    }

    private static List<Target> excluded(String text) {
        return exclusions(text).stream().map(AbstractProver.Exclusion::target).toList();
    }

    @Test
    void whatItExcludesNoPlayOfARandomGameReaches() {
        Map<Target, Integer> proofs = new HashMap<>();
        for (int seed = 0; seed < 150; seed++) {
            String text = RandomGames.generate(seed);
            ExhaustiveSearch truth = new ExhaustiveSearch(Games.signals(text), Long.MAX_VALUE);
            try (Workers workers = new Workers(1)) {
                truth.run(Budget.unlimited(), workers);
            }
            for (AbstractProver.Exclusion exclusion : exclusions(text)) {
                assertThat(truth.result().sightings().plays()).as(text).doesNotContainKey(exclusion.target());
                exclusion
                        .proof()
                        .argument()
                        .get()
                        .maxMoves()
                        .ifPresent(bound -> assertThat(bound.intValueExact())
                                .as(text)
                                .isGreaterThanOrEqualTo(
                                        truth.result().space().longestPlay().orElseThrow()));
                proofs.merge(exclusion.target(), 1, Integer::sum);
            }
        }
        assertThat(proofs).containsKeys(Target.DEADLOCK, Target.LOOP, Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS);
    }

    @Test
    void aStepCounterEndsTheGameWhateverThePiecesDo() {
        assertThat(excluded(CLOCK + "(goal ann 0)")).contains(Target.LOOP).doesNotContain(Target.DEADLOCK);
    }

    @Test
    void theSameConditionsUnderOtherNamesGetTheSameAnswer() {
        assertThat(excluded(CLOCK + "(goal ann 0) (<= terminal (not open)) (<= open (not (true (on ?y))) (spot ?y))"))
                .contains(Target.DEADLOCK);
        assertThat(excluded(CLOCK
                        + "(goal ann 0) (<= terminal (not open)) (<= open (true (on ?y)) (spot ?y)) (init (on a))"))
                .doesNotContain(Target.DEADLOCK);
    }

    @Test
    void aQuestionStartsWithItsRealAnswer() {
        String lit = """
        (role ann) (init lit) (init first) (goal ann 0)
        (<= (next lit) (does ann go))
        (<= (legal ann go) (not (true first)))
        (<= (legal ann go) (not (true lit)))
        (<= terminal (not (true first)))
        """;
        assertThat(excluded(lit)).doesNotContain(Target.DEADLOCK);
        assertThat(excluded(lit.replace("(init lit)", ""))).contains(Target.DEADLOCK);
    }

    @Test
    void anOracleIsNoRoleToTheRealRules() {
        assertThat(excluded(
                        CLOCK + "(<= terminal (role ?r) (distinct ?r ann)) (<= terminal (true (on c))) (goal ann 0)"))
                .doesNotContain(Target.DEADLOCK);
    }

    @Test
    void aCounterThatAMoveCanStopIsNoClock() {
        String stalling = CLOCK.replace("(succ ?x ?y))", "(succ ?x ?y) (not stalls))")
                + "(goal ann 0) (legal ann wait) (<= stalls (does ann wait))";
        assertThat(excluded(stalling)).doesNotContain(Target.LOOP);
    }
}
