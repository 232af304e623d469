package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.remote.RemoteWebDriver;

/** What a reader sees and does on the page, for any browser. Screenshots are left in {@code target/screenshots}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserChecks {
    // Lists the text that passes the edge of the page outside a part that scrolls, or whose contrast is under WCAG's
    // 4.5.
    private static final String UNREADABLE = """
            const channels = colour => colour.match(/[\\d.]+/g).map(Number);
            const light = colour => channels(colour).slice(0, 3).map(one => one / 255)
                .map(one => one <= 0.04045 ? one / 12.92 : ((one + 0.055) / 1.055) ** 2.4)
                .reduce((sum, one, at) => sum + one * [0.2126, 0.7152, 0.0722][at], 0.05);
            const paper = node => channels(getComputedStyle(node).backgroundColor)[3] === 0
                ? paper(node.parentElement) : getComputedStyle(node).backgroundColor;
            document.querySelectorAll('details').forEach(part => { part.open = true; });
            const page = document.documentElement;
            return [...document.querySelectorAll('body *')].filter(node => {
                const box = node.getBoundingClientRect();
                if (box.width === 0 || ![...node.childNodes].some(child => child.nodeType === 3 && child.data.trim())) return false;
                const style = getComputedStyle(node);
                const ratio = light(node.closest('svg') ? style.fill : style.color) / light(paper(node));
                return Math.max(ratio, 1 / ratio) < 4.5 || (box.right > page.clientWidth && !node.closest('.scroll, .moves'));
            }).map(node => node.outerHTML).concat(page.scrollWidth > page.clientWidth ? ['the page scrolls sideways'] : []);""";

    private Path folder;
    private RemoteWebDriver browser;

    abstract RemoteWebDriver start();

    @BeforeAll
    void keep(@TempDir Path given) {
        folder = given;
    }

    /** Here, and not before all, so that each test is reported as skipped where the browser is absent. */
    @BeforeEach
    void startOnce() {
        if (browser == null) {
            browser = start();
            browser.manage().window().setSize(new Dimension(1100, 1300));
        }
    }

    @AfterAll
    void stop() {
        if (browser != null) {
            browser.quit();
        }
    }

    private void open(Pages page) throws IOException {
        browser.get(page.in(folder).toUri().toString());
    }

    private WebElement one(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    /** The text of what is visible. */
    private List<String> all(String selector) {
        List<?> texts = (List<?>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].filter(one => one.checkVisibility()).map(one => (one.innerText ?? one.textContent).replace(/\\s+/g, ' ').trim())",
                selector);
        return texts.stream().map(String::valueOf).toList();
    }

    private String caption() {
        return all(".finding .caption").get(0);
    }

    @Test
    void onlyTheDeadSpanIsStruckThrough() throws IOException {
        open(Pages.DEAD_CONDITIONS);
        assertThat(all(".whole .dead:not(small)")).containsExactly("(true blocked)", "(true (s 3))");
        assertThat(one(".whole mark.dead").getCssValue("text-decoration-line")).isEqualTo("line-through");
        assertThat(one("#g0-3 code").getCssValue("text-decoration-line")).isEqualTo("none");
    }

    @Test
    void aSoundGameOpensWithOneSentenceAndItsBoard() throws IOException {
        open(Pages.SOUND);
        assertThat(all(".headline")).singleElement().asString().startsWith("This game is sound: it is proved that");
        assertThat(all(".violated")).isEmpty();
        assertThat(all("h2")).containsSubsequence("Claims", "What every game needs", "What a good game may lack");
        assertThat(all(".verdict"))
                .anyMatch(row -> row.startsWith("termination Does every play end? proved"))
                .anyMatch(row -> row.startsWith("monotonicity") && row.contains("? no "))
                .anyMatch(row -> row.startsWith("sometimes draw"));
        assertThat(browser.findElements(By.cssSelector("section > .play .state:not([hidden]) td")))
                .hasSize(9)
                .map(WebElement::getSize)
                .allMatch(one(".state:not([hidden]) td").getSize()::equals);
        assertThat(browser.findElements(By.cssSelector("section > .play .legend .piece")))
                .hasSize(2)
                .satisfies(pieces -> {
                    assertThat(pieces)
                            .map(piece -> piece.getCssValue("background-color"))
                            .doesNotHaveDuplicates();
                    assertThat(pieces)
                            .map(piece -> piece.getCssValue("clip-path") + piece.getCssValue("border-top-left-radius"))
                            .doesNotHaveDuplicates();
                });
    }

    @Test
    void chartsHaveLabelsCountsAndAMean() throws IOException {
        open(Pages.SOUND);
        assertThat(all("figcaption"))
                .hasSize(3)
                .allMatch(caption -> caption.matches(".*: mean \\d+\\.\\d in [\\d,]+ plays"));
        assertThat(all("figure:nth-child(2) th")).containsExactly("0", "50", "100");
        assertThat(all("figure:nth-child(2) td:last-child").stream()
                        .mapToInt(count -> Integer.parseInt(count.replace(",", "")))
                        .sum())
                .hasToString(all("figcaption").get(1).replaceAll(".* in | plays|,", ""));
    }

    @Test
    void theGraphHasArrowsAndAClickShowsARelation() throws IOException {
        open(Pages.SOUND);
        WebElement won = browser.findElement(By.xpath("//*[@class='node']/*[.='won']"));
        WebElement terminal = browser.findElement(By.xpath("//*[@class='node keyword'][*[.='terminal']]"));
        assertThat(won.getRect().getX() + won.getRect().getWidth())
                .isLessThan(terminal.getRect().getX());
        assertThat(one(".edge").getCssValue("marker-end")).contains("arrow");
        won.click();
        assertThat(all(".panel")).singleElement().asString().contains("It reads three", "It is read by", "(<= won");
        assertThat(all(".node.near")).contains("won", "three", "terminal").doesNotContain("legal");
        terminal.sendKeys(Keys.ENTER);
        assertThat(all(".panel h3")).containsExactly("terminal");
    }

    @Test
    void aPlayIsSteppedByButtonsListSliderAndKeys() throws IOException {
        open(Pages.STUCK);
        assertThat(all(".headline").get(0)).startsWith("This game is broken: nought has no legal move");
        assertThat(all("h2")).startsWith("Errors", "Repairs");
        assertThat(caption()).startsWith("After move 9 of 9").endsWith("Now nought has no legal move.");
        assertThat(all(".finding td.stuck")).containsExactly("no legal move");
        assertThat(one("[data-go=next]").isEnabled()).isFalse();
        one("[data-go=first]").click();
        assertThat(caption()).isEqualTo("The initial state.");
        browser.switchTo().activeElement().sendKeys(Keys.ARROW_LEFT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(caption()).startsWith("After move 2 of 9");
        one("tr[data-at='5'] th").click();
        assertThat(all(".finding [aria-current] th")).containsExactly("5");
        assertThat(all(".finding .added")).hasSize(1);
        assertThat(all(".finding .fluents del")).containsExactly("(turn cross)");
        assertThat(all(".finding .fluents ins")).containsExactly("(turn nought)");
        one("[data-go=last]").click();
        one(".play input").click();
        assertThat(caption()).matches("After move [45] of 9.*");
    }

    @Test
    void aFindingShowsItsLineCausesAndRepairsAndTheReaderComesBack() throws IOException {
        open(Pages.STUCK);
        assertThat(all(".finding.error > .source mark")).first().asString().startsWith("(<= (legal");
        assertThat(all(".place p")).first().asString().contains("likeliest cause");
        assertThat(all(".repairs ins")).anyMatch(line -> line.contains("terminal"));
        String finding = one(".finding.error").getDomAttribute("id");
        one(".finding.error a").click();
        assertThat(all(".whole :target")).hasSize(1);
        one(".whole small.error a").click();
        assertThat(one(":target").getDomAttribute("id")).isEqualTo(finding);
    }

    @Test
    void theMovesOfALoopAreMarked() throws IOException {
        open(Pages.LOOP);
        assertThat(all("tr.loop td")).containsExactly("(go 4)", "(go 5)", "(go 3)");
        assertThat(caption()).endsWith("the state after move 2 again, so moves 3 to 5 can repeat for ever.");
    }

    @Test
    void twoVersionsStandSideBySide() throws IOException {
        open(Pages.CHANGE);
        assertThat(all(".headline").get(0)).startsWith("This game plays differently from");
        assertThat(all(".versions .blamed del")).containsExactly("(<= terminal (or won (not room)))");
        assertThat(one(".versions del").getRect().getX())
                .isLessThan(one(".versions th:last-child").getRect().getX());
    }

    @Test
    void theIndexPutsBrokenGamesFirstAndFilters() throws IOException {
        open(Pages.FOLDER);
        assertThat(all("#index .headline")).containsExactly("2 broken, 1 undecided, 1 sound.");
        assertThat(all("#index .badge")).containsExactly("broken", "broken", "undecided", "sound");
        // The report of lint counts no states.
        assertThat(all("#index th")).endsWith("undecided", "roles");
        assertThat(all("#index td")).hasSize(4 * all("#index th").size()).doesNotContain("");
        one("#index input").sendKeys("LATE");
        assertThat(all("#index output")).containsExactly("1 of 4 shown");
        one("#index tr:not([hidden]) a").click();
        assertThat(all("h1")).singleElement().asString().endsWith("late-loop.kif");
        browser.findElement(By.linkText("All games")).click();
        one("#index input").clear();
        one("#index th button").click();
        one("option[value=undecided]").click();
        assertThat(all("#index tbody a")).singleElement().asString().endsWith("undecided.kif");
        assertThat(browser.getTitle()).isEqualTo("4 games");
    }

    /** No window is as narrow as a phone, but a frame is, and it takes its colours from its element. */
    @ParameterizedTest
    @EnumSource(names = {"SOUND", "STUCK", "CHANGE", "FOLDER"})
    void onAPhoneNothingIsCutOffOrUnreadable(Pages page) throws IOException {
        for (String scheme : List.of("light", "dark")) {
            browser.get(Files.writeString(
                            folder.resolve("phone.html"),
                            "<iframe style='width:390px;height:1100px;border:0;color-scheme:" + scheme + "' src='"
                                    + page.in(folder).getFileName() + "'></iframe>")
                    .toUri()
                    .toString());
            if (scheme.equals("dark")) {
                Files.write(
                        Files.createDirectories(Path.of("target", "screenshots"))
                                .resolve(getClass().getSimpleName() + "-" + page + ".png"),
                        one("iframe").getScreenshotAs(OutputType.BYTES));
            }
            browser.switchTo().frame(0);
            assertThat(browser.executeScript("return matchMedia('(prefers-color-scheme: " + scheme + ")').matches"))
                    .isEqualTo(true);
            assertThat((List<?>) browser.executeScript(UNREADABLE)).as(scheme).isEmpty();
        }
    }
}
