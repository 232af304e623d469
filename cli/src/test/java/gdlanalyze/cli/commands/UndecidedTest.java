package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A run never passes over a game that it could not check. */
class UndecidedTest {
    @TempDir
    Path folder;

    @Test
    void whatIsUndecidedIsListedAndFailsOnlyOnRequest() throws IOException {
        Path game = Run.sample(folder, "tictactoe.kif");
        Run plain = Run.of(
                "lint", game, "--no-cache", "--effort", "0.00001", "--format", "json", "--ignore", "ambiguous-cell");
        assertThat(plain.status()).isEqualTo(ExitStatus.CLEAN);
        assertThat(plain.json().at("/games/0/undecided"))
                .map(JsonNode::asText)
                .contains("playability", "termination", "dead-rule")
                .doesNotContain("monotonicity", "ambiguous-cell");
        Run strict = Run.of("lint", game, "--no-cache", "--effort", "0.00001", "--require-proof");
        assertThat(strict.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(strict.out())
                .contains("not decided: playability", "0 proved well-formed, 0 broken, 1 undecided", "--effort");
        assertThat(Run.of("lint", game, "--no-cache", "--require-proof").status())
                .isEqualTo(ExitStatus.CLEAN);
    }

    @Test
    void oneRunPutsAnUnreadAndAnUndecidedGameIntoEveryFormat() throws IOException {
        List<String> formats = List.of("json", "sarif", "github", "gitlab", "junit", "html");
        Run run = Run.of(Stream.concat(
                        Stream.of(
                                "lint",
                                Run.sample(folder, "tictactoe.kif"),
                                folder.resolve("absent.kif"),
                                "--no-cache",
                                "--effort",
                                "0.00001"),
                        formats.stream().map(format -> "--also=" + format + "=" + folder.resolve(format)))
                .toArray());
        assertThat(run.status()).isEqualTo(ExitStatus.TROUBLE);
        assertThat(run.out()).contains("1 undecided, 1 not analysed");
        assertThat(formats)
                .allSatisfy(format -> assertThat(folder.resolve(format))
                        .content()
                        .contains("absent.kif: cannot read", "playability"));
    }

    @Test
    void aRunThatReadsNothingStillTellsCi() {
        assertThat(Run.of("lint", folder.resolve("absent.kif"), "--format", "junit")
                        .out())
                .contains("errors=\"1\"");
    }

    @Test
    void aVersionThatWasPassedOverIsReportedAndIsNoProof() throws IOException {
        Files.writeString(folder.resolve("METADATA"), "{\"rulesheet\": \"jugs.kif\"}");
        Run.sample(folder, "jugs.kif");
        Run.sample(Files.createDirectory(folder.resolve("v1")), "endless.kif");
        Run run = Run.of("lint", folder, "--no-cache", "--format", "junit");
        assertThat(run.status()).isEqualTo(ExitStatus.CLEAN);
        assertThat(run.out()).contains("endless.kif");
        assertThat(Run.of("lint", folder, "--no-cache", "--require-proof").status())
                .isEqualTo(ExitStatus.FINDINGS);
    }

    @Test
    void anInvalidGameIsNoProofEvenIfABaselineAcceptsIt() throws IOException {
        Path game = Files.writeString(folder.resolve("a.kif"), "(role a");
        assertThat(Run.of("lint", game, "--no-cache", "--write-baseline", folder.resolve("b.json"), "--require-proof")
                        .status())
                .isEqualTo(ExitStatus.FINDINGS);
    }
}
