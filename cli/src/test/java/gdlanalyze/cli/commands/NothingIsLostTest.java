package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NothingIsLostTest {
    private static final String REPAIRABLE = Samples.read("heaps.kif").replace("(<= terminal", "(<= (terminal)");

    @TempDir
    Path folder;

    private Path game;

    @BeforeEach
    void writeAGame() throws IOException {
        game = Files.writeString(folder.resolve("a.kif"), REPAIRABLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gdl-analyze.toml", "METADATA", "a.kif"})
    void noReportGoesOverAnInput(String name) throws IOException {
        Files.writeString(folder.resolve("gdl-analyze.toml"), "ignore = []");
        Files.writeString(folder.resolve("METADATA"), "{\"rulesheet\": \"a.kif\"}");
        Path input = folder.resolve(name);
        String before = Files.readString(input);
        assertThat(List.of(
                        Run.of("lint", "--fast", folder, "-o", input),
                        Run.of("lint", "--diff", folder, "-o", input),
                        Run.of("lint", "--fast", folder, "--also", "sarif=" + input)))
                .allMatch(run -> run.status() == ExitStatus.TROUBLE && run.err().contains("over an input"));
        assertThat(input).hasContent(before);
    }

    @Test
    void aReadOnlyFileIsNotRepaired() {
        assertThat(game.toFile().setReadOnly()).isTrue();
        assertThat(Run.of("lint", "--fast", "--fix", game).err()).contains("read-only");
        assertThat(game).hasContent(REPAIRABLE);
    }

    @Test
    void aHardLinkIsNotBroken() throws IOException {
        Path link = Files.createLink(folder.resolve("link"), game);
        assertThat(Run.of("lint", "--fast", "--fix", game).err()).contains("hard links");
        assertThat(Files.isSameFile(link, game)).isTrue();
    }

    @Test
    void aRepairKeepsTheOwner() throws IOException {
        assumeTrue(Files.getAttribute(game, "unix:uid").equals(0), "only the superuser can give a file away");
        Files.setAttribute(game, "unix:uid", 4321);
        assertThat(Run.of("lint", "--fast", "--fix", game).err()).contains("1 repair");
        assertThat(Files.getAttribute(game, "unix:uid")).isEqualTo(4321);
    }
}
