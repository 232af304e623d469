package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QueryCommandTest {
    @TempDir
    Path folder;

    private static List<String> squeezed(Run run) {
        return run.out().lines().map(line -> line.replaceAll("(?<=\\S) +", " ")).toList();
    }

    @Test
    void aProofCitesItsLines() throws IOException {
        assertThat(squeezed(Run.of(
                        "query", Run.sample(folder, "endless.kif"), "(legal mouse (run ?to)) (distinct ?to kitchen)")))
                .containsExactly(
                        "?to = cellar",
                        "  (legal mouse (run cellar)) by the rule on line 10",
                        "    (true (in hall)) in the state",
                        "    (joined hall cellar) by the rule on line 6",
                        "      (door hall cellar) a fact on line 5",
                        "  (distinct cellar kitchen) by comparison");
    }

    @Test
    void aProofNeverGoesRoundInACircle() throws IOException {
        Path game = Files.writeString(folder.resolve("g.kif"), """
                (role r) (legal r m) (next f) terminal (goal r 0)
                (<= a b) (<= b a)
                (<= b c) c
                """);

        assertThat(Run.of("query", game, "a", "--format", "json").json().findValuesAsText("literal"))
                .containsExactly("a", "b", "c");
    }

    @Test
    void whyNotFollowsTheFailureDownToItsCause() throws IOException {
        Path play = Files.writeString(
                folder.resolve("play.json"), "{\"moves\": [[\"(go 3)\", \"wait\"], [\"wait\", \"(go 4)\"]]}");

        Run run = Run.of(
                "query", Run.sample(folder, "deadlock.kif"), "(legal north (go 4))", "--after", play, "--why-not");

        assertThat(squeezed(run))
                .containsSubsequence(
                        "No.",
                        "    the rule on line 20:",
                        "      holds (ahead north 3 4)",
                        "      fails (free 4)",
                        "          fails (not (true (at south 4)))",
                        "            (true (at south 4)) in the state",
                        "    the rule on line 21:");
    }

    @Test
    void nextNeedsAJointMove() throws IOException {
        Path game = Run.sample(folder, "endless.kif");

        assertThat(Run.of("query", game, "(next ?f)").err()).contains("--does: the goal depends on 'does'");
        assertThat(Run.of("query", game, "(next ?f)", "--does", "(run cellar)").out())
                .startsWith("?f = (in cellar)");
        assertThat(Run.of("query", game, "(next ?f)", "--does", "(run pantry)").err())
                .contains("is not legal for mouse");
    }

    @Test
    void rulesThatAreNotStratifiedHaveTheirUndefinedAtomsNamed() throws IOException {
        Path game = Files.writeString(folder.resolve("g.kif"), """
                (role r) (legal r m) (next f) (<= terminal (true f)) (goal r 0)
                (edge a b) (edge c c) (<= (win ?x) (edge ?x ?y) (not (win ?y)))
                """);

        Run run = Run.of("query", game, "(win ?x)", "--format", "json");

        assertThat(run.status()).isOne();
        assertThat(run.json().at("/games/0/answers/0/bindings/?x").asText()).isEqualTo("a");
        assertThat(run.json().at("/games/0/undefined")).hasToString("[\"(win c)\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(legal ?r", "(not (legal ?r ?m))", "", "a) (<= b c", "legal mouse run"})
    void aGoalWithoutAMeaningIsWrongUsage(String goal) throws IOException {
        assertThat(Run.of("query", Run.sample(folder, "endless.kif"), goal).status())
                .isEqualTo(2);
    }
}
