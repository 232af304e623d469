package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatCommandTest {
    @TempDir
    Path folder;

    private String format(String text) throws IOException {
        Run run = Run.of("format", Files.writeString(folder.resolve("a.kif"), text));
        assertThat(run.err()).isEmpty();
        return run.out();
    }

    @Test
    void layoutChangesAndCommentsStay() throws IOException {
        assertThat(
                        format(
                                "  ;; top\r\n\r\n\r\n( role  A )(p 1) ; one\r\n(<=(q ?x)\r\n\t(p ?x) ; why\r\n  (not(r ?x)))\r\n(<= s\r\n (p 1))"))
                .isEqualTo(
                        "  ;; top\r\n\r\n(role A)\r\n(p 1) ; one\r\n(<= (q ?x)\r\n    (p ?x) ; why\r\n    (not (r ?x)))\r\n(<= s (p 1))\r\n");
        assertThat(format("role(a).  q(X) :-\n\tp(X), % why\n not r(X)."))
                .isEqualTo("role(a).\nq(X) :-\n    p(X), % why\n    not r(X).\n");
    }

    @ParameterizedTest
    @MethodSource("gdlanalyze.samples.Samples#games")
    void formattingSettlesAtOnce(String name) throws IOException {
        Path game = Files.writeString(folder.resolve(name), Samples.read(name) + "\n\n\n");
        assertThat(Run.of("format", "--check", folder)).isEqualTo(new Run(ExitStatus.FINDINGS, game + "\n", ""));
        assertThat(Run.of("format", "--write", game).status()).isZero();
        assertThat(Run.of("format", "--check", folder).status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "ISO-8859-1"})
    void aFileGivesTheSameReportHoweverItWasSaved(String encoding) throws IOException {
        Path game = Run.sample(folder, "deadlock.kif");
        String clean = Run.of("verify", game, "--format", "json").out();
        Files.write(
                game,
                Samples.read("deadlock.kif")
                        .replaceFirst("; ", "; é ")
                        .replace(' ', '\u00A0')
                        .replace('\n', '\r')
                        .getBytes(encoding));
        assertThat(Run.of("verify", game, "--format", "json").out()).isEqualTo(clean);
    }

    @Test
    void anInfixArrowGetsASpaceOnBothSides(@TempDir Path games) throws IOException {
        Path game = Files.writeString(games.resolve("tight.hrf"), "go::open&lit==>done\nterminal:-done\n");
        assertThat(Run.of("format", game).out()).isEqualTo("go :: open & lit ==> done\nterminal :- done\n");
    }
}
