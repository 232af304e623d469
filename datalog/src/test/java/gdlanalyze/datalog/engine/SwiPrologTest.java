package gdlanalyze.datalog.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.datalog.text.Notation;
import gdlanalyze.samples.RandomPrograms;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the engine with the well-founded semantics of SWI-Prolog's tabling. */
class SwiPrologTest {
    private static final int PROGRAMS = 60;

    @Test
    void agreesOnRandomPrograms(@TempDir Path folder) throws IOException, InterruptedException {
        assumeTrue(Samples.isInstalled("swipl"), "swipl is not installed");

        StringBuilder prolog = new StringBuilder(":- style_check(-singleton), style_check(-discontiguous).\n");
        StringBuilder datalog = new StringBuilder();
        for (int seed = 0; seed < PROGRAMS; seed++) {
            // Prolog would follow p(X) :- p(f(X)) to ever larger calls.
            String source =
                    RandomPrograms.any(seed).replaceAll("f\\(([XYZ])\\)", "$1").replaceAll("p(\\d)", "p$1_" + seed);
            datalog.append(source);
            for (int r = 0; r < RandomPrograms.RELATIONS; r++) {
                String goal = "p" + r + "_" + seed + (r % 2 == 0 ? "(_)" : "(_,_)");
                prolog.append(":- table " + goal.replace("(_)", "/1").replace("(_,_)", "/2") + ".\n" + goal
                        + " :- fail.\ngoal(" + goal + ").\n");
            }
            prolog.append(source.replaceAll("not (p\\w+\\((?:[^()]|\\([^()]*\\))*\\))", "tnot($1)"));
        }
        prolog.append(
                "main :- forall((goal(G), call_delays(G, D)), (D == true -> format('~w~n', [G]) ; format('?~w~n', [G]))).\n");
        Path file = Files.writeString(folder.resolve("programs.pl"), prolog);

        Process swipl = new ProcessBuilder("swipl", "-q", "-g", "main", "-t", "halt", file.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> theirs = new String(swipl.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();

        assertThat(swipl.waitFor()).isZero();
        NaiveModel ours = NaiveModel.by(new EmbeddedEngine(), datalog.toString());
        Notation notation = new Notation();
        assertThat(ours.undefined()).isNotEmpty();
        assertThat(Stream.concat(
                        ours.certain().stream().map(notation::write),
                        ours.undefined().stream().map(atom -> "?" + notation.write(atom))))
                .containsExactlyInAnyOrderElementsOf(theirs);
    }
}
