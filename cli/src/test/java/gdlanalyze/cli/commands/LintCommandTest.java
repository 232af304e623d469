package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.samples.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LintCommandTest {
    private static final String UNUSED = Samples.read("heaps.kif") + "(spare 1)\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private List<String> found(Object... options) throws IOException {
        Run run = Run.of(Stream.concat(Stream.of("lint", "--fast", "--format", "json", folder), Stream.of(options))
                .toArray());
        List<String> found = new ArrayList<>();
        run.json()
                .get("games")
                .forEach(game -> found.add(folder.relativize(
                                Path.of(game.get("path").asText())) + " " + game.findValuesAsText("severity")));
        return found;
    }

    @Test
    void aFolderGivesItsGamesAndTheNewestVersionOfEach() throws IOException {
        write("nim/METADATA", "{\"rulesheet\": \"old.kif\"}");
        write("nim/old.kif", "(role");
        write("nim/v2/METADATA", "{\"tags\": {\"rulesheet\": 1}, \"rulesheet\": \"nim.kif\"}");
        write("nim/v2/nim.kif", "(role");
        write("nim/v10/nim.kif", Samples.read("heaps.kif"));
        write("plain", UNUSED);
        write("graph.gdl", "graph: { node: {} }");
        write("tool.pl", "print 'legal goal terminal';");
        assertThat(found()).containsExactly("nim/v10/nim.kif []", "plain [warning]");
        assertThat(found("--shard", "2/2")).containsExactly("plain [warning]");
        assertThat(found("--shard", "3/3")).isEmpty();
    }

    @Test
    void theNearestConfigurationAppliesAndOptionsOverrideIt() throws IOException {

        for (String name : List.of("a.kif", "old/b.kif", "drafts/c.kif", "own/d.kif")) {
            write(name, UNUSED);
        }
        write(
                "gdl-analyze.toml",
                "exclude = ['drafts']\n[severity]\nunused-relation = 'error'\n[[override]]\npaths = ['old/*.kif']\nignore = ['unused-relation']\n");
        write("own/gdl-analyze.toml", "severity.unused-relation = 'note'");
        assertThat(found()).containsExactly("a.kif [error]", "old/b.kif []", "own/d.kif [note]");
        assertThat(found("--select", "dead-rule")).allMatch(game -> game.endsWith("[]"));
        assertThat(found("--no-config")).hasSize(4).allMatch(game -> game.endsWith("[warning]"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ignor = []|unknown key 'ignor'",
                "ignore = ['dead-rul']|did you mean 'dead-rule'",
                "severity.deadlock = 3|a severity is",
                "ignore = 'x'|must be a list",
                "= 1|Unexpected"
            })
    void aBadConfigurationIsAnErrorWithItsLine(String line, String message) throws IOException {
        write("gdl-analyze.toml", "# ours\n" + line);
        Run run = Run.of("lint", "--fast", write("a.kif", UNUSED));
        assertThat(run.status()).isEqualTo(ExitStatus.TROUBLE);
        assertThat(run.err()).contains("gdl-analyze.toml:2: ", message);
    }

    @Test
    void whatStopsTheAnalysisCannotBeIgnored() throws IOException {
        write("a.kif", UNUSED + "; gdl-analyze: ignore-file unsafe-variable, unused-relation\n(legal first ?any)");
        assertThat(found("--ignore", "unsafe-variable,unused-suppression")).containsExactly("a.kif [error]");
    }

    @Test
    void aBaselineSurvivesLinesMovingAndShowsWhatIsNew() throws IOException {
        Path baseline = folder.resolve("baseline.json");
        write("a.kif", UNUSED);
        assertThat(found("--write-baseline", baseline)).containsExactly("a.kif []");
        write("a.kif", "; moved\n\n" + UNUSED.replace("(spare 1)", "  (spare   1) (extra 2)"));
        assertThat(found("--baseline", baseline)).containsExactly("a.kif [warning]");
        assertThat(Run.of("lint", folder, "--write-baseline", folder.resolve("a.kif"))
                        .status())
                .isEqualTo(ExitStatus.TROUBLE);
    }

    @Test
    void aBaselineOfTheFirstVersionStillOpens() throws IOException {
        write("a.kif", UNUSED);
        assertThat(
                        found(
                                "--baseline",
                                write(
                                        "old.json",
                                        "{\"baselineVersion\": 1, \"games\": {\"a.kif\": [\"unused-relation 0327908df5483728:1\"]}}")))
                .containsExactly("a.kif []");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "ISO-8859-1"})
    void diffChangesNothingAndFixKeepsTheEncoding(String encoding) throws IOException {
        String clean = "; café\r\n" + Samples.read("heaps.kif").replace("\n", "\r\n");
        Path game = Files.write(
                folder.resolve("a.kif"),
                clean.replace("(<= terminal", "(<= (terminal)").getBytes(encoding));
        Run diff = Run.of("lint", "--diff", game);
        assertThat(diff.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(diff.out()).contains("\n-(<= (terminal) (not some))\r\n+(<= terminal (not some))\r\n");
        assertThat(Run.of("lint", "--fast", "--fix", game).err()).contains("1 repair");
        assertThat(game).hasBinaryContent(clean.getBytes(encoding));
    }

    @Test
    void explainListsEveryRule() {
        assertThat(Run.of("explain").out().lines()).hasSize(LintRules.names().size());
        assertThat(Run.of("explain", "deadlock").out()).contains("## Repair");
        assertThat(Run.of("explain", "deadlok").err()).contains("did you mean 'deadlock'");
    }

    @Test
    void aRunOfSomeRulesKeepsTheRestOfTheBaseline() throws IOException {
        Path baseline = folder.resolve("baseline.json");
        write("a.kif", UNUSED);
        found("--write-baseline", baseline);
        found("--write-baseline", baseline, "--select", "deadlock");
        assertThat(found("--baseline", baseline)).containsExactly("a.kif []");
    }

    @Test
    void diffReportsAnInvalidGame() throws IOException {
        assertThat(Run.of("lint", "--diff", write("a.kif", "(role a")).status()).isEqualTo(ExitStatus.FINDINGS);
    }

    @Test
    void aNewVersionKeepsTheAcceptedFindingsUntilItRepairsThem() throws IOException {
        Path baseline = folder.resolve("baseline.json");
        write("nim/METADATA", "{\"rulesheet\": \"nim.kif\"}");
        write("nim/nim.kif", UNUSED);
        found("--write-baseline", baseline);
        assertThat(baseline)
                .content()
                .containsPattern(
                        "\\n +\\{\"rule\":\"unused-relation\",\"line\":\\d+,\"message\":\"'spare' is defined.*}\\n");

        write("nim/v1/nim.kif", UNUSED);
        assertThat(found("--baseline", baseline)).containsExactly("nim/v1/nim.kif []");

        write("nim/v1/nim.kif", Samples.read("heaps.kif"));
        Run.of("lint", folder, "--no-cache", "--write-baseline", baseline);
        write("nim/v2/nim.kif", UNUSED);
        assertThat(found("--baseline", baseline)).containsExactly("nim/v2/nim.kif [warning]");
    }

    @Test
    void aLayoutThatHidesAGameGetsAWarning() throws IOException {
        write("one/METADATA", "// exported\n{\"rulesheet\": \"a.kif\"}");
        write("one/a.kif", UNUSED);
        write("two/METADATA", "{\"rulesheet\": \"a.kif\"}");
        write("two/a.kif", UNUSED);
        write("two/v1/b.kif", UNUSED);
        write("two/v2/style.xsl", "");
        assertThat(Run.of("lint", "--fast", folder).err().lines())
                .satisfiesExactly(
                        line -> assertThat(line).contains("METADATA: warning: not a JSON object"),
                        line -> assertThat(line).contains("v1: warning: it has b.kif but no a.kif"));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aWatchChecksAgainWhenAGameOrItsConfigurationChanges(@TempDir Path games) throws Exception {
        Path game = Run.sample(games, "heaps.kif");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Semaphore runs = new Semaphore(0);
        PrintWriter err = new PrintWriter(new StringWriter()) {
            @Override
            public void println(String line) {
                runs.release();
            }
        };
        Thread watch = new Thread(() -> Commands.run(
                List.of("lint", "--watch", "--fast", games.toString()),
                new Terminal(InputStream.nullInputStream(), out, err, false, false)));
        watch.start();
        try {
            runs.acquire();
            Output.replace(
                    game.toString(), (Samples.read("heaps.kif") + "(spare fact)").getBytes(StandardCharsets.UTF_8));
            runs.acquire();
            Output.replace(
                    games.resolve("gdl-analyze.toml").toString(),
                    "severity.unused-relation = 'error'".getBytes(StandardCharsets.UTF_8));
            runs.acquire();
        } finally {
            watch.interrupt();
            watch.join();
        }
        assertThat(out.toString(StandardCharsets.UTF_8))
                .containsSubsequence("checked without play", "warning: 'spare'", "error: 'spare'");
        assertThat(Run.of("lint", "--watch", "--fix", game).status()).isEqualTo(ExitStatus.TROUBLE);
    }
}
