package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
    @TempDir
    Path folder;

    private Path sample(String name) throws IOException {
        return Run.sample(folder, name);
    }

    @Test
    void theExitStatusFollowsFailOn() throws IOException {
        Path untidy = sample("deadcode.kif");

        assertThat(Run.of(untidy).status()).isZero();
        assertThat(Run.of("lint", untidy, "--fail-on", "warning").status()).isOne();
        assertThat(Run.of("lint", sample("deadlock.kif")).status()).isOne();
        assertThat(Run.of("lint", sample("deadlock.kif"), "--fail-on", "never").status())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "lint,undecided",
        "verify,undecided stateSpace properties",
        "ground,grounding",
        "types,types",
        "simulate,simulation"
    })
    void eachCommandFillsItsSections(String command, String sections) throws IOException {
        Set<String> expected = new HashSet<>(List.of("path", "dialect", "roles", "findings"));
        expected.addAll(List.of(sections.split(" ", -1)));

        JsonNode game = Run.of(command, sample("heaps.kif"), "--format", "json", "--effort", "0.05")
                .json()
                .at("/games/0");

        assertThat(game.properties()).map(Map.Entry::getKey).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void oneBadGameDoesNotStopTheOthers() throws IOException {
        sample("heaps.kif");
        Files.writeString(Files.createDirectory(folder.resolve("a")).resolve("broken.GDL"), "(role");
        Files.writeString(folder.resolve("notes.txt"), "(not a game");

        Run run = Run.of("lint", folder.resolve("absent.kif"), folder, "--format", "json");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("absent.kif: cannot read: no such file");
        assertThat(run.json().get("games").findValuesAsText("path"))
                .map(path -> Path.of(path).getFileName().toString())
                .containsExactly("broken.GDL", "heaps.kif");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--jobs=0", "--effort=-1", "--time-limit=NaN", "--format=xml", "--unheard-of"})
    void wrongUsageIsExplainedWithoutAStackTrace(String option) throws IOException {
        Run run = Run.of(sample("heaps.kif"), option);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .startsWith("gdl-analyze: ")
                .contains(option.split("=", -1)[0])
                .doesNotContain("\tat ");
    }

    @Test
    void aReportGoesToItsFileAndLeavesNothingElse() throws IOException {
        Path report = folder.resolve("report.txt");

        assertThat(Run.of("lint", sample("heaps.kif"), "-o", report).out()).isEmpty();
        assertThat(report).hasContent("No findings.\nGames: 1 proved well-formed, 0 broken, 0 undecided.");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("heaps.kif", "report.txt");
    }

    @Test
    void neitherAnInputNorAnEarlierReportIsLost() throws IOException {
        Path game = sample("heaps.kif");
        Path report = Files.writeString(folder.resolve("report.txt"), "earlier");

        assertThat(Run.of(game, "-o", game).status()).isEqualTo(2);
        assertThat(Run.of(folder.resolve("absent.kif"), "-o", report).status()).isEqualTo(2);
        assertThat(game).hasContent(Samples.read("heaps.kif"));
        assertThat(report).hasContent("earlier");
    }

    @Test
    void anIllegalPlayIsRefusedAtItsMove() throws IOException {
        Path play =
                Files.writeString(folder.resolve("play.json"), "{\"moves\": [[\"(RUN cellar)\"], [\"(run pantry)\"]]}");

        Run run = Run.of("replay", sample("endless.kif"), play);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("play.json: move 2: (run pantry) is not legal for mouse");
    }

    @Test
    void aMeanScoreSaysWhenSomePlaysGiveNone() throws IOException {
        Path game = Files.writeString(folder.resolve("partial.kif"), """
                (role a) (init start) (legal a win) (legal a leave)
                (<= (next (did ?move)) (does a ?move))
                (<= terminal (true (did ?move)))
                (<= (goal a 100) (true (did win)))
                """);

        assertThat(Run.of("simulate", game, "--effort", "0.05").out().replaceAll("\\s+", " "))
                .containsPattern("scores 100.0 in the [\\d,]+ plays with one score for it");
        assertThat(Run.of("simulate", sample("heaps.kif"), "--effort", "0.05")
                        .out()
                        .replaceAll("\\s+", " "))
                .contains("and scores")
                .doesNotContain("with one score");
    }
}
