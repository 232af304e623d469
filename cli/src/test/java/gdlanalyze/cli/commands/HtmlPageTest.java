package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlPageTest {
    private static final String HOSTILE = "</script><script>document.title='broken'</script><img/src=x>";

    @TempDir
    Path folder;

    @BeforeEach
    void writeGames() throws IOException {
        Files.writeString(
                folder.resolve("a.kif"),
                Samples.read("tictactoe.kif").replace("nought", HOSTILE).replace("(not won)", "room"));
        Run.sample(folder, "deadcode.kif");
    }

    @Test
    void textFromAGameStaysTextAndNothingIsLoaded() {
        String page = Run.of(folder, "--format", "html").out();
        assertThat(page.split("<script", -1)).hasSize(2);
        assertThat(page)
                .doesNotContain("<img", "://")
                .contains(
                        "&#60;/script&#62;", "class=\"board\"", "warning dead", "class=\"bar\"", "class=\"sortable\"");
    }

    @Test
    void inABrowserAPlayStepsAndTheIndexSorts() throws Exception {
        assumeTrue(Samples.isInstalled("chromium"), "chromium is not installed");
        String clicks = """
                <script>
                document.querySelector('.finding [data-step="1"]').click();
                const head = document.querySelector('th button');
                head.click();
                head.click();
                document.title += '|' + document.querySelector('.finding .state:not([hidden]) p').textContent + '|' + document.querySelector('tbody a').textContent.slice(-12);
                </script>""";
        // The page's own policy would forbid the script that clicks.
        Path page = Files.writeString(
                folder.resolve("page.html"),
                Run.of(folder, "--format", "html").out().replace("Content-Security-Policy", "none") + clicks);
        assertThat(Run.program(
                                folder,
                                "",
                                "chromium",
                                "--headless",
                                "--no-sandbox",
                                "--disable-gpu",
                                "--disable-background-networking",
                                "--user-data-dir=" + folder.resolve("profile"),
                                "--dump-dom",
                                page.toUri())
                        .out())
                .contains("<title>2 games|The initial state|deadcode.kif</title>");
    }
}
