package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.analyses.support.Reference;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ExhaustiveSearchTest {
    private static ExhaustiveSearch.Result search(String text) {
        ExhaustiveSearch search = new ExhaustiveSearch(Games.signals(text), Long.MAX_VALUE);
        try (Workers workers = new Workers(2)) {
            search.run(Budget.unlimited(), workers);
        }
        return search.result();
    }

    @Test
    void findsEachTargetOfRandomGamesByAShortestPlay() {
        Set<Target.Kind> met = EnumSet.noneOf(Target.Kind.class);
        for (int seed = 0; seed < 400; seed++) {
            String text = RandomGames.generate(seed);
            Reference reference = new Reference(text);
            ExhaustiveSearch.Result result = search(text);
            assertThat(result.space().states())
                    .as(text)
                    .isEqualTo(reference.states().size());
            for (Target target : Target.all(reference.machine().game())) {
                Play play = result.sightings().plays().get(target);
                assertThat(play == null ? OptionalInt.empty() : OptionalInt.of(play.length()))
                        .as("%s in %s", target, text)
                        .isEqualTo(reference.shortest(target));
                if (play != null) {
                    assertThat(new WitnessValidator(reference.machine()).confirm(target, play))
                            .as(text)
                            .isPresent();
                    met.add(target.kind());
                }
            }
            result.space()
                    .longestPlay()
                    .ifPresent(longest -> assertThat(longest).isEqualTo(reference.longestPlay()));
            result.forcedWins()
                    .forEach((role, forced) -> assertThat(forced).as(text).isEqualTo(reference.canForceWin(role)));
        }
        assertThat(met).isEqualTo(EnumSet.complementOf(EnumSet.of(Target.Kind.PROBE, Target.Kind.ASKED)));
    }

    @Test
    void countsTheStatesOfTicTacToe() {
        StateSpace space = search(Samples.read("tictactoe.kif")).space();

        assertThat(space).isEqualTo(new StateSpace(5478, 958, OptionalInt.of(9), 9, Optional.empty()));
    }

    @Test
    void goesOnWhereABudgetStoppedIt() {
        ExhaustiveSearch search = new ExhaustiveSearch(Games.signals(Samples.read("tictactoe.kif")), Long.MAX_VALUE);
        try (Workers workers = new Workers(1)) {
            search.run(Budget.ofWork(300_000), workers);
            assertThat(search.result().space().complete()).isFalse();
            search.run(Budget.unlimited(), workers);
        }

        assertThat(search.result().space().states()).isEqualTo(5478);
    }
}
