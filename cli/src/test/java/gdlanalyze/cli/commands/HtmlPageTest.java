package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.samples.Samples;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

class HtmlPageTest {
    @Test
    void textFromAGameStaysTextAndNothingIsLoaded(@TempDir Path folder) throws IOException {
        String page = Files.readString(Pages.FOLDER.in(folder));
        assertThat(page.split("<script", -1)).hasSize(2);
        assertThat(page).doesNotContain("<img", "://").contains("&#60;/script&#62;");
    }

    private static String page(Path folder, String command, String rules, Object... options) throws IOException {
        Path game = Files.writeString(
                folder.resolve("game.kif"), "(role a) (<= (next done) (does a go)) (<= terminal (true done)) " + rules);
        return Run.of(Stream.concat(Stream.of(command, game, "--format", "html", "--effort", 0.05), Stream.of(options))
                        .toArray())
                .out();
    }

    @Test
    void aChartHidesNeitherAScoreOutOfRangeNorAStuckPlay(@TempDir Path folder) throws IOException {
        assertThat(page(folder, "simulate", "(legal a go) (<= (legal a trap) (not (true lost))) (goal a 150)"))
                .contains("mean 150.0");
        assertThat(page(folder, "simulate", "(<= (legal a go) (true never)) (goal a 100)"))
                .containsPattern("Plays that ended: 0. Plays that got stuck: [1-9]");
    }

    @Test
    void aGameIsNotCalledSoundWhileItsSpecCannotBeRead(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("game.spec"), "(<= (never x) (true done)");
        assertThat(page(folder, "lint", "(legal a go) (goal a 100)"))
                .contains("its spec has an error")
                .doesNotContain("likeliest cause");
        assertThat(page(
                        folder,
                        "lint",
                        "(legal a go) (goal a 100)",
                        "--write-baseline",
                        folder.resolve("baseline.json")))
                .contains("headline undecided");
    }

    @Test
    void aForcedWinInAGameWithPerceptsSaysWhatItAssumes(@TempDir Path folder) throws IOException {
        assertThat(page(folder, "verify", "(legal a go) (goal a 100) (sees a nothing)"))
                .contains("force a goal of 100, if it could see the whole state");
    }

    /** Both programs are named, since Selenium would otherwise download them. */
    private static File program(String... names) {
        Optional<Path> found =
                Stream.of(names).flatMap(name -> Samples.onPath(name).stream()).findFirst();
        assumeTrue(found.isPresent(), names[0] + " is not installed");
        return found.orElseThrow().toFile();
    }

    @Nested
    class InChromium extends BrowserChecks {
        @Override
        RemoteWebDriver start() {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(program("chromium"))
                    .addArguments(
                            "--headless",
                            "--no-sandbox",
                            "--disable-gpu",
                            "--disable-dev-shm-usage",
                            "--disable-component-update");
            return new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(program("chromedriver"))
                            .build(),
                    options);
        }
    }

    @Nested
    class InFirefox extends BrowserChecks {
        @Override
        RemoteWebDriver start() {
            FirefoxOptions options = new FirefoxOptions()
                    .setBinary(program("firefox-esr", "firefox").toPath())
                    .addArguments("-headless");
            return new FirefoxDriver(
                    new GeckoDriverService.Builder()
                            .usingDriverExecutable(program("geckodriver"))
                            .build(),
                    options);
        }
    }
}
