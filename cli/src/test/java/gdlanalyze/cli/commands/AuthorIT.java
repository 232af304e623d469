package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Uses the built jar as an author does: through a shell, and through a terminal. */
class AuthorIT {
    private static final Pattern BLOCK = Pattern.compile("(?s)`([\\w.]+)`:\n\n```lisp\n(.*?)```|```console\n(.*?)```");
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String JAR =
            Path.of("target", "gdl-analyze.jar").toAbsolutePath().toString();

    @TempDir
    Path folder;

    @BeforeEach
    void putItOnThePath() throws IOException {
        assertThat(Files.writeString(
                                folder.resolve("gdl-analyze"),
                                "#!/bin/sh\nexec \"$GDL_JAVA\" -XX:TieredStopAtLevel=1 -jar \"$GDL_JAR\" \"$@\"\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private String[] shell(String command) {
        return new String[] {
            "env",
            "GDL_JAVA=" + JAVA,
            "GDL_JAR=" + JAR,
            "TERM=xterm",
            "XDG_CACHE_HOME=" + folder,
            "PATH=" + folder + ":" + System.getenv("PATH"),
            "sh",
            "-c",
            command
        };
    }

    /** In what a command is shown to print, a line of three dots stands for any lines. */
    @Test
    void theTutorialPrintsWhatItSays() throws Exception {
        int commands = 0;
        for (MatchResult block : BLOCK.matcher(Files.readString(Path.of("../docs/tutorial.md")))
                .results()
                .toList()) {
            if (block.group(3) == null) {
                Files.writeString(folder.resolve(block.group(1)), block.group(2));
                continue;
            }
            for (String session : block.group(3).substring(2).split("(?m)^\\$ ", -1)) {
                String expected = session.lines()
                        .skip(1)
                        .map(line -> line.equals("...") ? "(?s:.*?)" : Pattern.quote(line + "\n"))
                        .collect(Collectors.joining());
                assertThat(Run.program(folder, "", (Object[])
                                        shell(session.lines().findFirst().orElseThrow()))
                                .out())
                        .matches(expected);
                commands++;
            }
        }
        assertThat(commands).isGreaterThan(6);
    }

    @Test
    void aVersionMayComeFromAPipe() throws Exception {
        Run.sample(folder, "heaps.kif");
        assertThat(Run.program(folder, "", (Object[]) shell("cat heaps.kif | gdl-analyze diff /dev/stdin heaps.kif"))
                        .out())
                .contains("plays the same");
    }

    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aTerminalHasCompletionAndHistory() throws Exception {
        assumeTrue(
                Samples.isInstalled("script") && System.getProperty("os.name").equals("Linux"),
                "needs script, of util-linux, for a pseudo-terminal");
        Run.sample(folder, "climbers.hrf");
        Process process = new ProcessBuilder(
                        shell("script -qec 'stty cols 100 rows 40; gdl-analyze play climbers.hrf' /dev/null"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try {
            await(process, "ada> ");
            type(process, "climb(2\t\r", "1. ada climb(2)", "bo> ");
            type(process, "\u001BOA\r", "2. bo climb(2)", "ada> ");
            type(process, "fly\r", "fly is not legal", "ada> ");
            type(process, "hist\t\r", "1. ada climb(2)", "ada> ");
            type(process, "\u0004");
            assertThat(process.waitFor()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static void type(Process process, String keys, String... answers) throws IOException {
        process.getOutputStream().write(keys.getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        for (String answer : answers) {
            await(process, answer);
        }
    }

    private static void await(Process process, String text) throws IOException {
        StringBuilder seen = new StringBuilder();
        while (seen.indexOf(text) < 0) {
            int next = process.getInputStream().read();
            assertThat(next).as("waiting for '%s' in: %s", text, seen).isNotNegative();
            seen.append((char) next);
        }
    }

    @Test
    void neovimShowsADeadlock() throws Exception {
        assumeTrue(Samples.isInstalled("nvim"), "Neovim is not installed");
        Run.sample(folder, "deadlock.kif");
        Files.writeString(folder.resolve("wait.lua"), """
            local function errors() return vim.diagnostic.get(0, {severity = vim.diagnostic.severity.ERROR}) end
            vim.wait(120000, function() return #errors() > 0 end)
            for _, found in ipairs(errors()) do print(found.lnum + 1, found.code) end
            """);
        Files.copy(Path.of("../editors/neovim/gdl-analyze.lua"), folder.resolve("init.lua"));
        assertThat(Run.program(folder, "", (Object[])
                                shell("nvim --headless -n -i NONE -u init.lua deadlock.kif -S wait.lua -c qa"))
                        .out())
                .contains("20 deadlock");
    }
}
