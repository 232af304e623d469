package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.check.symbolic.Finisher;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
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

    @Test
    void playThatKeepsToTheNearestStatesGetsToTheOneThatItAimsAt() {
        // The role is stuck once thirty lamps are lit, which random flips would hardly ever do.
        Signals lamps = Games.signals(
                """
      (role r) (goal r 0) (<= terminal (true never))
      (<= dark (lamp ?x) (not (true (on ?x))))
      (<= (legal r (flip ?x)) (lamp ?x) dark)
      (<= (next (on ?x)) (does r (flip ?x)) (not (true (on ?x))))
      (<= (next (on ?x)) (true (on ?x)) (not (does r (flip ?x))))
      """ + IntStream.range(0, 30).mapToObj(n -> "(lamp " + n + ")").collect(Collectors.joining()));
        long[] allLit = lamps.circuit()
                .pack(IntStream.range(0, 30)
                        .mapToObj(n -> Struct.of("on", Struct.of("" + n)))
                        .collect(Collectors.toSet()));
        NearestStates aim =
                NearestStates.towards(lamps.circuit(), lamps.literals().get(Target.DEADLOCK), allLit);
        RecordedPlayouts trails = new RecordedPlayouts(lamps, new GuidedSimulation.Shared(lamps).code, 1);
        Sightings found = new Sightings();

        for (int step = 0; step < 400 && found.plays().isEmpty(); step++) {
            trails.inspect(Set.of(Target.DEADLOCK), found);
            aim.observe(trails);
            trails.move((lane, role, options) -> trails.walkers.randomMove(lane, options));
            RecordedPlayouts.Start best = aim.best().orElseThrow();
            IntStream.range(0, 128).forEach(half -> trails.restart(2 * half + trails.walkers.below(2), best));
        }

        assertThat(found.plays()).containsKey(Target.DEADLOCK);
    }

    @Test
    void theSolverFinishesAPlayThatHasComeNear() {
        Signals signals = Games.signals(LOCK);
        Play first = Play.of(IntStream.range(0, 25)
                .mapToObj(n -> List.of(Struct.of("dial", Struct.of("" + n * n % 7 % 4))))
                .toList());
        long[] state = signals.circuit().pack(Games.rules(LOCK).statesOf(first).get(25));

        Optional<Play> whole = Finisher.finish(
                signals, Target.DEADLOCK, new GuidedSimulation.Waypoint(state, first), Budget.unlimited());

        assertThat(new WitnessValidator(Games.rules(LOCK)).confirm(Target.DEADLOCK, whole.orElseThrow()))
                .isPresent();
    }

    @Test
    void theSizeOfAGameIsGuessedFromWherePlaysMeet() {
        assertThat(SizeEstimate.of(
                        new GuidedSimulation.Shared(Games.signals(Samples.read("tictactoe.kif"))),
                        1,
                        Budget.ofWork(25_000_000)))
                .isBetween(5000.0, 6000.0);
    }
}
