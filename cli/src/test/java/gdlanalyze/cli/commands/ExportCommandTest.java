package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import gdlanalyze.samples.RandomGames;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"playability", "termination", "goals", "declarations"})
    void abcAgreesWithVerify(String property) throws IOException, InterruptedException {
        assumeTrue(Samples.isInstalled("berkeley-abc"), "berkeley-abc is not installed");
        Set<String> verdicts = new HashSet<>();
        for (int seed = 0; seed < 30; seed++) {
            Path game = Files.writeString(folder.resolve("game.kif"), RandomGames.generate(seed));
            assertThat(Run.of("export", game, "--to", "aiger", "--property", property, "-o", folder.resolve("game.aig"))
                            .status())
                    .isZero();
            Process abc = new ProcessBuilder("berkeley-abc", "-c", "read_aiger game.aig; pdr")
                    .directory(folder.toFile())
                    .start();
            String said = new String(abc.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(abc.waitFor()).isZero();

            for (JsonNode claim :
                    Run.of("verify", game, "--format", "json").json().at("/games/0/properties")) {
                if (claim.get("name").asText().equals(property)) {
                    verdicts.add(claim.get("verdict").asText());
                    assertThat(said)
                            .as("seed %d", seed)
                            .contains(
                                    claim.get("verdict").asText().equals("holds") ? "Property proved" : "was asserted");
                }
            }
        }
        assertThat(verdicts).containsExactlyInAnyOrder("holds", "violated");
    }

    @Test
    void anInvalidGameOrPropertyWritesNothing() throws IOException {
        Path broken = Files.writeString(folder.resolve("broken.kif"), "(role");
        Path target = folder.resolve("out.aig");

        assertThat(Run.of("export", broken, "--to", "aiger", "--property", "goals", "-o", target)
                        .status())
                .isOne();
        assertThat(Run.of("export", Run.sample(folder, "heaps.kif"), "--to", "aiger", "--property", "fun", "-o", target)
                        .status())
                .isEqualTo(2);
        assertThat(target).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "optimize",
                "export --to=kif",
                "export --to=kif-types",
                "export --to=ground-kif",
                "export --to=tactics"
            })
    void generatedGdlKeepsTheGamesSpelling(String command, @TempDir Path place) throws IOException {
        Path game = Files.writeString(place.resolve("lamp.kif"), """
(role Robot)
(init lampOff)
(<= (legal Robot pushButton) (true lampOff))
(<= (next lampOn) (does Robot pushButton))
(<= terminal (true lampOn))
(<= (goal Robot 100) (true lampOn))
(<= (goal Robot 0) (true lampOff))
""");
        assertThat(Run.of(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(game))
                                .toArray())
                        .out())
                .contains("Robot", "pushButton")
                .doesNotContain("robot", "pushbutton", "lampoff")
                .doesNotContainPattern("\\?v(_|\\b)");
    }
}
