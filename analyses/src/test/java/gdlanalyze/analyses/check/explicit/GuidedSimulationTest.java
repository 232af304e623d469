package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GuidedSimulationTest {
    /** A lock that any wrong digit resets, so that random play opens it once in 4^30 tries. */
    private static final String LOCK = """
            (role r) (digit 0) (digit 1) (digit 2) (digit 3) (init (at 0)) (goal r 0)
            (<= (legal r (dial ?d)) (digit ?d) (not (true (at 30))))
            (<= right (true (at ?n)) (code ?n ?d) (does r (dial ?d)))
            (<= (next (at ?m)) (true (at ?n)) (succ ?n ?m) right)
            (<= (next failed) (not right))
            (<= terminal (true failed))
            """
            + IntStream.range(0, 30)
                    .mapToObj(n -> "(succ " + n + " " + (n + 1) + ") (code " + n + " " + n * n % 7 % 4 + ")")
                    .collect(Collectors.joining());

    @Test
    void findsADeadlockThatRandomPlayWouldNot() {
        GuidedSimulation simulation = new GuidedSimulation(new GuidedSimulation.Shared(Games.signals(LOCK)), 1);
        simulation.run(Set.of(Target.DEADLOCK), Budget.ofWork(500_000_000));

        assertThat(new WitnessValidator(Games.rules(LOCK))
                        .confirm(Target.DEADLOCK, simulation.sightings().plays().get(Target.DEADLOCK)))
                .isPresent();
    }

    @Test
    void reportsOnlyPlaysThatTheRulesConfirm() {
        int confirmed = 0;
        for (int seed = 0; seed < 60; seed++) {
            String text = RandomGames.generate(seed);
            RuleMachine machine = Games.rules(text);
            GuidedSimulation simulation = new GuidedSimulation(new GuidedSimulation.Shared(Games.signals(text)), seed);
            simulation.run(new LinkedHashSet<>(Target.all(machine.game())), Budget.ofWork(40_000_000));
            simulation
                    .sightings()
                    .plays()
                    .forEach((target, play) -> assertThat(new WitnessValidator(machine).confirm(target, play))
                            .as(text)
                            .isPresent());
            confirmed += simulation.sightings().plays().size();
        }
        assertThat(confirmed).isGreaterThan(60);
    }

    @Test
    void aRoundaboutPlayIsShortened() {
        String text = Samples.read("endless.kif");
        Play roundabout = Play.of(Stream.of("cellar", "hall", "cellar", "kitchen", "hall", "kitchen", "pantry")
                .map(room -> List.of(Struct.of("run", Struct.of(room))))
                .toList());

        Play shorter = WitnessShortener.shorten(
                new GuidedSimulation.Shared(Games.signals(text)), Target.win(0), roundabout, 1, Budget.unlimited());

        assertThat(shorter.moves()).hasToString("[[(run kitchen)], [(run pantry)]]");
    }

    @Test
    void oneLongPlayGoesPastTheLengthAtWhichOthersAreGivenUp() {
        Signals clock = Games.signals(
                "(role r) (legal r tick) (carry 0) (<= terminal (carry 15)) (<= (goal r 0) (not terminal))"
                        + IntStream.range(0, 15)
                                .mapToObj(bit -> "(up %d %d)".formatted(bit, bit + 1))
                                .collect(Collectors.joining())
                        + """
      (<= (carry ?j) (up ?i ?j) (carry ?i) (true (bit ?i)))
      (<= (next (bit ?i)) (up ?i ?j) (carry ?i) (not (true (bit ?i))))
      (<= (next (bit ?i)) (true (bit ?i)) (not (carry ?i)))
      """);
        assertThat(LongPlay.run(new GuidedSimulation.Shared(clock), Set.of(Target.GOAL_MISSING), 1, Budget.unlimited())
                        .get(Target.GOAL_MISSING)
                        .length())
                .isEqualTo(32_767);
    }
}
