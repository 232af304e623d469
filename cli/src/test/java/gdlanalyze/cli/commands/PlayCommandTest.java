package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.samples.Samples;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayCommandTest {
    @TempDir
    Path folder;

    private Run play(String sample, String... lines) throws IOException {
        return Run.typing(String.join("\n", lines), "play", Run.sample(folder, sample), "--effort", 0.2);
    }

    @Test
    void movesArePickedByNameOrNumberAndShownOnTheBoard() throws IOException {
        Run run = play("drop.kif", "drop 2", "2", "(drop 5)", "undo", "history");
        assertThat(run.status()).isZero();
        assertThat(run.out())
                .contains(
                        "gold> 2\n2. red wait, gold (drop 2)\n  added     (disc 2 2 gold) (turn red)\n  removed   (turn gold)",
                        "  2  .     gold  .     .     .\n")
                .endsWith("red> history\n1. red (drop 2), gold wait\n2. red wait, gold (drop 2)\n");
    }

    @Test
    void aPipeStopsAtItsFirstMistake() throws IOException {
        Run run = play("heaps.kif", "", "leave north 9", "history");
        assertThat(run.status()).isEqualTo(ExitStatus.TROUBLE);
        assertThat(run.err()).contains("line 2: leave north 9 is not legal for first");
        assertThat(run.out()).doesNotContain("history");
    }

    @Test
    void epilogIsPlayedAndQuestionedInItsOwnNotation() throws IOException {
        assertThat(play("climbers.hrf", "climb(2)", "why climb(3)", "ask ledge(R,2)")
                        .out())
                .contains("1. ada climb(2)\n", "fails  stride(3)", "R = ada")
                .doesNotContain("noop", "(true");
    }

    @Test
    void aMoveIsReadAsTheAuthorsOwnAndNotAsAHelperOfTheSameSpelling() throws IOException {
        Path game = Files.writeString(
                folder.resolve("marks.hrf"), Samples.read("climbers.hrf").replace("climb(", "mark("));
        assertThat(Run.typing("mark(2).\nmark 1", "play", game).out()).contains("1. ada mark(2)", "2. bo mark(1)");
    }

    @Test
    void aRoleMovesAtRandomAndUndoTakesBackItsMoveToo() throws IOException {
        assertThat(play("heaps.kif", "auto second", "1", "undo", "history").out())
                .contains("2. first wait, second (leave")
                .endsWith("No move has been made.\n");
        assertThat(play("penalties.kif", "auto striker keeper").out()).endsWith("The game is over.\n");
    }

    @Test
    void eachRoleThatHasAChoiceIsAsked() throws IOException {
        assertThat(play(
                                "penalties.kif",
                                "shoot left",
                                "undo",
                                "shoot right",
                                "dive left",
                                "joint (shoot left) (dive left)")
                        .out())
                .contains(
                        "2. striker (shoot left), keeper (dive left)",
                        "keeper> dive left\n1. striker (shoot right), keeper (dive left)");
    }

    @Test
    void aPlayIsSavedAndLoadedButOverNoOtherFile() throws IOException {
        Path saved = folder.resolve("my play.json");
        assertThat(play("heaps.kif", "1", "save " + saved, "1", "save " + saved, "undo", "load " + saved)
                        .out())
                .contains("After 2 moves:");
        assertThat(Run.of("replay", folder.resolve("heaps.kif"), saved).status())
                .isZero();
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        assertThat(play("heaps.kif", "save " + notes).err()).contains("not a play");
        assertThat(notes).hasContent("mine");
    }

    @Test
    void itStartsFromTheWitnessOfAReport() throws IOException {
        Path game = Run.sample(folder, "deadlock.kif");
        Path report = Files.writeString(
                folder.resolve("report.json"),
                Run.of("lint", game, "--no-cache", "--format", "json").out());
        assertThat(Run.typing("", "play", game, "--after", report).out())
                .contains("After 2 moves", "north has no legal move, and the game is not over");
    }

    @ParameterizedTest
    @ValueSource(strings = {"heaps.kif", "penalties.kif", "climbers.hrf"})
    void aPlayBecomesClaimsThatHold(String sample) throws IOException {
        String roles = String.join(
                " ",
                Run.of("ground", Run.sample(folder, sample), "--format", "json")
                        .json()
                        .at("/games/0/roles")
                        .valueStream()
                        .map(JsonNode::asText)
                        .toList());
        Run run = play(
                sample,
                "expect start",
                "random",
                "random",
                "expect early",
                "auto " + roles,
                "expect late",
                "expect over terminal",
                "expect late");
        assertThat(run.err()).contains("line 8:", "has a claim of that name already");
        assertThat(Run.of("verify", folder.resolve(sample)).out()).contains("Claims: 4 proved, 0 broken");
    }

    @Test
    void reloadKeepsThePlayAsFarAsItIsLegal() throws IOException {
        Path game = Run.sample(folder, "heaps.kif");
        InputStream edits = new SequenceInputStream(
                new ByteArrayInputStream("leave north 1\nleave west 4\n".getBytes(StandardCharsets.UTF_8)),
                new InputStream() {
                    private final InputStream rest =
                            new ByteArrayInputStream("reload\n".getBytes(StandardCharsets.UTF_8));

                    @Override
                    public int read() {
                        return -1;
                    }

                    @Override
                    public int read(byte[] into, int at, int length) throws IOException {
                        Files.writeString(game, Samples.read("heaps.kif").replace("west 5", "west 2"));
                        return rest.read(into, at, length);
                    }
                });
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Commands.run(
                List.of("play", game.toString()),
                new Terminal(edits, out, new PrintWriter(new StringWriter()), false, false));
        assertThat(out.toString(StandardCharsets.UTF_8))
                .contains("Kept 1 of 2 moves; move 2: (leave west 4) is not legal for second.");
    }
}
