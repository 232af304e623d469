package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.circuit.CircuitMachine;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.StateMachine;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.reports.json.PlayFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Replays recorded plays of public games on both machines. It is skipped where the corpus is absent. */
class PublicGamesTest {
    private static final Path SHARED = Path.of(System.getProperty("gdl.corpus", "../../shared"));
    private static final int EVERY = 24;

    @Test
    void bothMachinesFollowASliceOfTheRecordedPlays() throws IOException {
        Path keys = SHARED.resolve("keys/base.json");
        assumeTrue(Files.exists(keys), "the corpus of public games is absent");
        List<Map.Entry<String, JsonNode>> games = new ObjectMapper()
                .readTree(keys.toFile()).properties().stream()
                        .filter(game -> game.getValue().has("trace"))
                        .toList();

        assertThat(games).isNotEmpty();
        for (int i = 0; i < games.size(); i += EVERY) {
            String name = games.get(i).getKey();
            Game game = Loaded.from(Sources.read(
                            SHARED.resolve("games/base").resolve(name).toString()))
                    .game()
                    .orElseThrow();
            Play play = PlayFile.parse("{\"moves\": " + games.get(i).getValue().get("trace") + "}");
            RuleMachine rules = new RuleMachine(game, Budget.unlimited());
            Budget budget = Budget.unlimited();
            StateMachine circuit = new CircuitMachine(
                    CircuitCompiler.compile(Grounder.ground(game, new EmbeddedEngine(), budget), budget));

            List<Set<Struct>> states = rules.statesOf(play);
            for (int step = 0; step < states.size(); step++) {
                Set<Struct> reached = step == 0
                        ? circuit.initialState()
                        : circuit.next(states.get(step - 1), play.moves().get(step - 1));
                assertThat(circuit.inspect(reached))
                        .as("%s, state %d", name, step)
                        .isEqualTo(rules.inspect(states.get(step)));
            }
        }
    }
}
