package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.cli.io.Sources;
import gdlanalyze.samples.Samples;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses what {@code mvn package} built, away from the checkout. */
class InstallIT {
    private static final String RELEASE = System.getProperty("gdl.release");
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        assertThat(Run.program(
                                folder,
                                "",
                                "tar",
                                "xzf",
                                Path.of("target", RELEASE + ".tar.gz").toAbsolutePath())
                        .status())
                .isZero();
        home = Files.move(folder.resolve(RELEASE), folder.resolve("my tools"));
    }

    /** A class archive that is still being made would write into the folder while that is deleted. */
    @AfterAll
    static void awaitTheArchive() throws Exception {
        Run.program(
                folder,
                "",
                "sh",
                "-c",
                "for i in $(seq 300); do grep -qs archiving cache/*/*.stamp || break; sleep 1; done");
    }

    /** Runs a shell command, in which {@code $0} is the launcher. */
    private static Run shell(String input, String command) throws Exception {
        return Run.program(
                folder,
                input,
                "env",
                "LC_ALL=C",
                "XDG_CACHE_HOME=" + folder.resolve("cache"),
                // The class archive is trained on the samples, and one is quicker than all.
                "GDL_ANALYZE_SAMPLES=" + home.resolve("share/samples/deadlock.kif"),
                "sh",
                "-c",
                command,
                home.resolve("bin/gdl-analyze"));
    }

    @Test
    void theLauncherReadsAnAccentedPathInAnAsciiLocaleAndCachesItsFindings() throws Exception {
        String lint = "name=$(printf 'le d\\303\\251fi.kif'); cat >\"$name\"; \"$0\" lint \"$name\"";
        Run first = shell(Samples.read("deadlock.kif"), lint);
        assertThat(first.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(first.out()).startsWith("le défi.kif:20:1: error: north has no legal move");
        assertThat(Sources.list(folder.resolve("cache/gdl-analyze")))
                .map(Path::toString)
                .anyMatch(name -> name.endsWith(".findings"));
        assertThat(shell(Samples.read("deadlock.kif"), lint)).isEqualTo(first);
    }

    @Test
    void theClassArchiveIsMadeInTheBackgroundOfTheSecondRun() throws Exception {
        String own = "export XDG_CACHE_HOME=$PWD/own; \"$0\" --version >/dev/null; ";
        assertThat(shell("", own + "sleep 1; ls own/*").out().lines())
                .singleElement()
                .asString()
                .endsWith(".stamp");
        assertThat(shell(
                                "",
                                own
                                        + "for i in $(seq 300); do grep -q archived own/*/*.stamp && break; sleep 1; done; ls own/*")
                        .out())
                .contains(".jsa\n");
    }

    @Test
    void javasOwnOptionsAreKeptAndAFailureToStartIsNoFinding() throws Exception {
        assertThat(shell("", "JAVA_TOOL_OPTIONS=-XX:+UseG1GC \"$0\" --version").status())
                .isZero();
        assertThat(shell("", "JAVA_TOOL_OPTIONS=-Xmx1k \"$0\" --version").status())
                .isEqualTo(ExitStatus.TROUBLE);
        assertThat(shell("", "GDL_ANALYZE_OPTS='-XX:MaxRAM=1g -XX:+PrintFlagsFinal' \"$0\" --version")
                        .out())
                .containsPattern(" MaxHeapSize += 69\\d{7} ");
    }

    @Test
    void theActionLintsOnceForAnnotationsAndSarif() throws Exception {
        String action = Files.readString(Path.of("../action.yml"));
        String script = action.substring(action.indexOf("        mapfile"), action.lastIndexOf("    - if:"));
        Files.copy(home.resolve("lib/gdl-analyze.jar"), folder.resolve("gdl-analyze.jar"));
        Run run = Run.program(
                folder,
                "",
                "env",
                "XDG_CACHE_HOME=" + folder.resolve("action"),
                "RUNNER_TEMP=" + folder,
                "GITHUB_ACTION_PATH=" + Path.of("..").toAbsolutePath(),
                "PATHS=" + home.resolve("share/samples/deadlock.kif"),
                "ARGUMENTS=",
                "FAIL_ON=error",
                "SARIF=my games.sarif",
                "bash",
                "-e",
                "-c",
                script);
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out()).startsWith("::error ");
        assertThat(folder.resolve("my games.sarif")).content().contains("\"ruleId\": \"deadlock\"");
    }

    @Test
    void standardInputAClosedPipeAndAFullDiskGiveNoStackTrace() throws Exception {
        assertThat(shell(Samples.read("tictactoe.kif"), "cat | \"$0\" verify -").out())
                .contains("5,478 reachable");
        assertThat(shell(Samples.read("heaps.kif"), "\"$0\" types - | true").out())
                .doesNotContain("\tat ");
        assumeTrue(Files.exists(Path.of("/dev/full")));
        assertThat(shell(Samples.read("heaps.kif"), "\"$0\" types - >/dev/full"))
                .isEqualTo(new Run(2, "gdl-analyze: standard output: cannot write: No space left on device\n", ""));
    }

    @Test
    void theJarAloneRunsAndServesTheExampleOfTheApi() throws Exception {
        Path jar = home.resolve("lib/gdl-analyze.jar");
        assertThat(Run.program(folder, "", JAVA, "-jar", jar, "solve", home.resolve("share/samples/penalties.kif"))
                        .out())
                .contains("33.3% of the time");
        assertThat(Run.program(
                                folder,
                                "",
                                JAVA,
                                "-Dfile.encoding=UTF-8",
                                "-cp",
                                jar,
                                home.resolve("share/examples/RandomPlayer.java"),
                                home.resolve("share/samples/tictactoe.kif"))
                        .out())
                .contains("square: index ", "1 boards", "1 sub-games", "nought scores [");
    }

    @Test
    void theJarHidesNoGuavaOfAPlayerAndStillLaysOutAGraphWithItsOwn() throws Exception {
        try (JarFile jar = new JarFile(home.resolve("lib/gdl-analyze.jar").toFile())) {
            assertThat(jar.stream().map(JarEntry::getName)).noneMatch(name -> name.startsWith("com/google/"));
        }
        assertThat(shell(Samples.read("tictactoe.kif"), "\"$0\" - --format html")
                        .out())
                .contains("<path class=\"edge\"");
    }

    @Test
    void theManualAndTheCompletionKnowTheCommands() throws Exception {
        assertThat(home.resolve("share/man/man1/gdl-analyze-lint.1")).content().contains("\\-\\-baseline FILE");
        assertThat(home.resolve("bin/gdl-analyze.bat")).content().contains("gdl-analyze.jar\" %*\r\n");
        assertThat(Run.program(
                                folder,
                                "",
                                "bash",
                                "-c",
                                ". \"$0\"; COMP_WORDS=(gdl-analyze dec); COMP_CWORD=1; COMP_LINE='gdl-analyze dec'; _complete_gdl-analyze; echo $COMPREPLY",
                                home.resolve("share/bash-completion/completions/gdl-analyze"))
                        .out())
                .isEqualTo("decompose\n");
    }

    @Test
    void actionlintAcceptsTheExampleWorkflow() throws Exception {
        assumeTrue(Samples.isInstalled("actionlint"), "actionlint is not installed");
        // As a local action, its inputs are checked too.
        Path repository = Files.createDirectories(folder.resolve("repository/.github/workflows"))
                .getParent()
                .getParent();
        Files.createDirectories(repository.resolve(".git"));
        Files.copy(Path.of("../action.yml"), repository.resolve("action.yml"));
        Files.writeString(
                repository.resolve(".github/workflows/lint.yml"),
                Files.readString(Path.of("../examples/github-workflow.yml")).replace("OWNER/gdl-analyze@main", "./"));
        assertThat(Run.program(repository, "", "actionlint")).isEqualTo(new Run(0, "", ""));
    }
}
