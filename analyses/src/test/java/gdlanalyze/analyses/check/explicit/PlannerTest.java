package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.RandomGames;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlannerTest {
    private static Optional<Play> plan(Signals signals, Target target, int steps) {
        Planner planner = new Planner(
                new GuidedSimulation.Shared(signals), signals.literals().get(target), 1);
        Optional<Play> play = Optional.empty();
        for (int step = 0; step < steps && play.isEmpty() && planner.canGoOn(); step++) {
            play = planner.step(Budget.unlimited());
        }
        return play;
    }

    @Test
    void findsWhatExhaustiveSearchFindsInRandomGames() {
        int found = 0;
        for (int seed = 0; seed < 80; seed++) {
            String text = RandomGames.generate(seed);
            Signals signals = Games.signals(text);
            ExhaustiveSearch truth = new ExhaustiveSearch(signals, Long.MAX_VALUE);
            truth.run(Budget.unlimited(), Games.context().workers());
            for (Target target : signals.literals().keySet()) {
                Optional<Play> play = plan(signals, target, Integer.MAX_VALUE);
                assertThat(play.flatMap(one -> new WitnessValidator(Games.rules(text)).confirm(target, one))
                                .isPresent())
                        .as("%s in %s", target, text)
                        .isEqualTo(truth.result().sightings().plays().containsKey(target));
                found += play.isPresent() ? 1 : 0;
            }
        }
        assertThat(found).isGreaterThan(80);
    }

    @Test
    void goesStraightToAWinThatNeedsEveryMoveToBeRight() {
        // Three counters must each get to 15 within 45 moves, and most moves undo something.
        String text = """
                (role r) (dial a) (dial b) (dial c) (init (step 0)) (<= (init (at ?d 0)) (dial ?d))
                (<= (legal r (up ?d)) (dial ?d)) (<= (legal r (reset ?d)) (dial ?d))
                (<= (moved ?d) (or (does r (up ?d)) (does r (reset ?d))))
                (<= (next (at ?d ?y)) (does r (up ?d)) (true (at ?d ?x)) (succ ?x ?y))
                (<= (next (at ?d 0)) (does r (reset ?d)))
                (<= (next (at ?d ?x)) (true (at ?d ?x)) (not (moved ?d)))
                (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
                (<= terminal (true (step 45)))
                (<= (goal r 100) (true (at a 15)) (true (at b 15)) (true (at c 15)))
                """
                + IntStream.range(0, 45)
                        .mapToObj(n -> "(succ %d %d)".formatted(n, n + 1))
                        .collect(Collectors.joining());

        assertThat(plan(Games.signals(text), Target.win(0), 300))
                .map(Play::length)
                .contains(45);
    }
}
