package gdlanalyze.analyses.play.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.samples.Samples;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefereeTest {
    private static final Game TIC_TAC_TOE = Games.load(Samples.read("tictactoe.kif"));

    private record Stubborn(Optional<Struct> answer) implements Player {
        @Override
        public boolean start(int role) {
            return true;
        }

        @Override
        public Optional<Struct> play(Optional<List<Struct>> last) {
            return answer;
        }
    }

    private static Match play(Game game, Player... players) {
        try (Referee referee = new Referee(game, new Clocks.Work(1), 1, move -> {})) {
            return referee.run(IntStream.range(0, players.length)
                    .boxed()
                    .collect(
                            Collectors.toMap(role -> role, role -> new Referee.Seat(role, "p" + role, players[role]))));
        }
    }

    @Test
    void illegalAndMissingMovesAreCountedAndReplaced() {
        Match match = play(TIC_TAC_TOE, new Stubborn(Optional.of(Struct.of("wait"))), new Stubborn(Optional.empty()));
        int length = match.play().length();
        assertThat(match.illegal()).containsExactly((length + 1) / 2, 0);
        assertThat(match.late()).containsExactly(0, length);
        assertThat(match.ending()).isEqualTo(Match.Ending.FINISHED);
        assertThat(new RuleMachine(TIC_TAC_TOE, Budget.unlimited()).statesOf(match.play()))
                .hasSize(length + 1);
    }

    @ParameterizedTest
    @CsvSource({
        "(<= (legal r go) (not (true on))) (<= terminal (true never)) (goal r 0), DEADLOCK",
        "(legal r go) (<= terminal (true on)) (goal r 0) (goal r 50), UNCLEAR_GOALS",
        "(legal r go) (<= terminal (true never)) (goal r 0), TOO_LONG"
    })
    void aBrokenGameGivesNoScore(String rules, Match.Ending ending) {
        Match match = play(Games.load("(role r) (next on) " + rules), new Stubborn(Optional.of(Struct.of("go"))));
        assertThat(match.ending()).isEqualTo(ending);
        assertThat(new Standings(List.of("p0"), List.of(match)).ofEntrant(0)).isEmpty();
    }

    @Test
    void theIntervalIsWilsons() {
        Standings.Mean mean = Standings.Mean.of(IntStream.range(0, 10).mapToDouble(at -> at < 8 ? 100 : 0))
                .orElseThrow();
        assertThat(new double[] {mean.value(), mean.low(), mean.high()})
                .containsExactly(new double[] {80, 49.02, 94.33}, within(0.01));
    }
}
