package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairCommandTest {
    private static final String STUCK = """
      % Two friends take turns.
      role(ann). role(bob).
      init(turn(ann)). init(left(2)).
      less(2,1). less(1,0).
      legal(P,take) :- true(turn(P)).
      legal(ann,wait) :-
          true(turn(bob)).  % her turn comes
      legal(bob,wait) :-
          true(turn(bob)).  % his turn comes
      next(turn(bob)) :- true(turn(ann)).
      next(turn(ann)) :- true(turn(bob)).
      next(left(M)) :- true(left(N)), less(N,M).
      terminal :- true(left(0)).
      goal(P,100) :- role(P).
      """;
    private static final String MENDED = STUCK.replace("turn(bob)).  % his", "turn(ann)).  % his");

    @TempDir
    Path folder;

    @Test
    void itPrintsADiffInTheAuthorsNotationAndChangesNothing() throws IOException {
        Path game = Files.writeString(folder.resolve("game.gdl"), STUCK);
        Run run = Run.of("repair", game);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .contains(
                        "likeliest cause",
                        "1. write true(turn(ann)) for true(turn(bob))",
                        "@@ line 9",
                        "+    true(turn(ann)).  % his turn comes",
                        "proved: playability");
        assertThat(game).hasContent(STUCK);
    }

    @Test
    void theEditsInJsonGiveTheRepairedFile() throws IOException {
        assertThat(editedByJson(STUCK)).isEqualTo(MENDED.lines().toList());
    }

    @Test
    void theEditsInJsonAreWhatApplyWritesEvenAmongEqualLines() throws IOException {
        String twice = MENDED.replace("next(turn(bob)) :- true(turn(ann)).", "next(turn(ann)) :- true(turn(bob)).");
        Path game = Files.writeString(folder.resolve("applied.gdl"), twice);
        assertThat(Run.of("repair", game, "--apply", 1).status()).isZero();
        assertThat(editedByJson(twice)).isEqualTo(Files.readAllLines(game));
    }

    private List<String> editedByJson(String text) throws IOException {
        JsonNode edits = Run.of("repair", Files.writeString(folder.resolve("game.gdl"), text), "--format", "json")
                .json()
                .at("/games/0/repairs/0/edits");
        List<String> lines = new ArrayList<>(text.lines().toList());
        for (int at = edits.size() - 1; at >= 0; at--) {
            int from = edits.get(at).get("line").asInt() - 1;
            lines.subList(from, edits.get(at).get("endLine").asInt()).clear();
            lines.addAll(from, edits.get(at).get("text").asText().lines().toList());
        }
        return lines;
    }

    @Test
    void applyKeepsTheEncodingAndTheLineEnds() throws IOException {
        UnaryOperator<String> saved = text -> "\uFEFF" + text.replace("\n", "\r\n");
        Path game = Files.writeString(folder.resolve("game.gdl"), saved.apply(STUCK), StandardCharsets.UTF_16LE);
        assertThat(Run.of("repair", game, "--apply", 1).status()).isZero();
        assertThat(Files.readString(game, StandardCharsets.UTF_16LE)).isEqualTo(saved.apply(MENDED));
    }

    @Test
    void aRepairThatIsNotThereIsRefused() throws IOException {
        Path game = Files.writeString(folder.resolve("game.gdl"), STUCK);
        Run run = Run.of("repair", game, "--apply", 9);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("there is no repair 9");
        assertThat(game).hasContent(STUCK);
    }

    @Test
    void anErrorOfSyntaxIsLeftToTheAuthor() throws IOException {
        assertThat(Run.of("repair", Files.writeString(folder.resolve("game.kif"), "(role ann"))
                        .out())
                .contains("no repair found for syntax-error", "by hand");
    }

    @Test
    void theMethodIsShownOnlyOnRequest() throws IOException {
        Path game = Files.writeString(folder.resolve("game.gdl"), MENDED);
        assertThat(Run.of("verify", game).out())
                .contains("the longest play has 2 moves")
                .doesNotContain("exhaustive");
        assertThat(Run.of("verify", game, "--verbose").out()).contains("method: exhaustive");
    }
}
