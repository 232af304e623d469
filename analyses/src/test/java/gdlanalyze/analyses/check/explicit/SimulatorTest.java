package gdlanalyze.analyses.check.explicit;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.support.Games;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.samples.Samples;
import org.junit.jupiter.api.Test;

class SimulatorTest {
    // In uniformly random tic-tac-toe the first player wins 737/1260 of the plays, and draws 160/1260.
    private static final double FIRST_SCORE = (737 * 100 + 160 * 50) / 1260.0;

    @Test
    void theCircuitPlaysUniformly() {
        try (Workers workers = new Workers(2)) {
            Simulation result = Simulator.run(
                    Games.circuit(Samples.read("tictactoe.kif")), 1, 200_000, Budget.unlimited(), workers);

            assertThat(result.meanScores().get(0).orElseThrow()).isBetween(FIRST_SCORE - 0.5, FIRST_SCORE + 0.5);
            assertThat(result.lengths().orElseThrow())
                    .extracting(Simulation.Lengths::shortest, Simulation.Lengths::longest)
                    .containsExactly(5, 9);
        }
    }

    @Test
    void theRulesPlayUniformly() {
        Simulation result = Simulator.run(Games.rules(Samples.read("tictactoe.kif")), 1, 3000, Budget.unlimited());

        assertThat(result.meanScores().get(0).orElseThrow()).isBetween(FIRST_SCORE - 3, FIRST_SCORE + 3);
    }
}
