package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WfsCommandTest {
    @TempDir
    Path folder;

    @Test
    void theTraceHasTheTextbookUnderEstimates() throws IOException {
        JsonNode trace = Run.of(
                        "wfs", Run.sample(folder, "winmove.dl"), "--trace", "--query", "win", "--format", "json")
                .json()
                .get("trace");

        assertThat(Stream.of(0, 2, 4, 6).map(step -> trace.get(step).toString().replaceAll("win|\\W", "")))
                .containsExactly("", "abi", "abdi", "abcdi");
    }

    @Test
    void countsLeaveOutTheLists() throws IOException {
        JsonNode report = Run.of(
                        "wfs",
                        Run.sample(folder, "winmove.dl"),
                        "--count",
                        "--query",
                        "win(X)",
                        "--query",
                        "badmove(b,X)",
                        "--format",
                        "json")
                .json();

        assertThat(report)
                .hasToString(
                        "{\"schemaVersion\":1,\"counts\":{\"win\":{\"true\":5,\"undefined\":3},\"badmove\":{\"true\":1,\"undefined\":1}}}");
    }

    @Test
    void readsFactsFromAFolder() throws IOException {
        Path program = Files.writeString(folder.resolve("p.dl"), "win(X) :- move(X,Y), not win(Y).");
        Files.writeString(folder.resolve("move.facts"), "a\tb\nc\tc\n");

        assertThat(Run.of("wfs", program, "--facts", folder, "--query", "win").out())
                .isEqualTo("""
                win: 1 true, 1 undefined
                  true       win(a)
                  undefined  win(c)
                """);
    }

    @Test
    void aBadProgramOrQueryIsNamed() throws IOException {
        Path program = Files.writeString(folder.resolve("p.dl"), "p.\nq(X) :- p.");

        assertThat(Run.of("wfs", program).err()).contains("p.dl:2:1: unsafe variable X");
        assertThat(Run.of("wfs", Run.sample(folder, "winmove.dl"), "--query", "won")
                        .err())
                .contains("has no relation won");
    }
}
