package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchCommandTest {
    @TempDir
    Path folder;

    @Test
    void rolesRotateAndTheSavedPlaysReplayToTheSameScores() throws IOException {
        Path game = Run.sample(folder, "tictactoe.kif");
        Object[] words = {
            "match", game, "gdl-analyze", "random", "--matches", 6, "--effort", 0.2, "--format", "json", "--jobs", 1
        };
        Run run = Run.of(Stream.concat(Stream.of(words), Stream.of("--save", folder.resolve("plays")))
                .toArray());
        JsonNode report = run.json().at("/games/0");
        assertThat(run.status()).isZero();
        for (int at = 0; at < 6; at++) {
            JsonNode match = report.at("/matches/" + at);
            String ours = at % 2 == 0 ? "cross" : "nought";
            assertThat(match.at("/players/" + ours).asInt(-1)).isZero();
            assertThat(match.at("/scores/" + ours).asInt()).isGreaterThanOrEqualTo(50);
            JsonNode states = Run.of(
                            "replay", game, folder.resolve("plays/match-" + (at + 1) + ".json"), "--format", "json")
                    .json()
                    .at("/games/0/replay");
            assertThat(states.get(states.size() - 1).at("/goals/" + ours + "/0").asInt())
                    .isEqualTo(match.at("/scores/" + ours).asInt());
        }
        words[words.length - 1] = 2;
        assertThat(Run.of(words).out()).as("the same seed on two threads").isEqualTo(run.out());
        assertThat(Run.of("match", game, "--save", folder.resolve("plays")).err())
                .contains("holds saved matches already");
    }

    @Test
    void bestPlayDrawsAndABrokenGameFails() throws IOException {
        assertThat(Run.of("match", Run.sample(folder, "tictactoe.kif"), "--matches", 4, "--effort", 0.2)
                        .out())
                .contains("draws       100.0% (51.0 to 100.0)", "9.0 moves on average");
        Run stuck = Run.of("match", Run.sample(folder, "deadlock.kif"), "random", "--matches", 30);
        assertThat(stuck.status()).isEqualTo(1);
        assertThat(stuck.out()).contains("got stuck, since a role had no legal move");
    }

    @Test
    void wrongUsageIsExplained() throws IOException {
        Path game = Run.sample(folder, "tictactoe.kif");
        assertThat(Run.of("match", game, "utc").err()).contains("'utc' is no player");
        assertThat(Run.of("match", game, "localhost:1").err()).contains("the game has 2 players");
        assertThat(Run.of("match", game, "localhost:1", "uct", "--play-clock", 0.5)
                        .err())
                .contains("whole seconds");
        try (ServerSocket taken = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            assertThat(Run.of("player", "--port", taken.getLocalPort()).err()).contains("cannot listen there");
        }
    }
}
