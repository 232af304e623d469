package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffCommandTest {
    private static final String HEAPS = Samples.read("heaps.kif");
    private static final String ENDLESS = HEAPS.replace(
            "(<= (below ?low ?high) (succ ?low ?high))", "(<= (below ?low ?high) (succ ?low ?high)) (below 1 1)");
    private static final String SPARE = "\n(spare 1)\n";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private void commit() throws Exception {
        assumeTrue(Samples.isInstalled("git"), "needs git");
        Run run = Run.program(
                folder,
                "",
                "sh",
                "-c",
                "git init -q && git add -A && git -c user.name=test -c user.email=test@example.org commit -qm games");
        assertThat(run.status()).as(run.out()).isZero();
    }

    @Test
    void aDifferenceComesWithItsRulesAndTheVerdictsThatChanged() throws IOException {
        Run run = Run.of("diff", write("old.kif", HEAPS), write("new.kif", ENDLESS));
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out())
                .contains(
                        "after 1 move; no play is shorter",
                        "only in the new version, second may play (leave",
                        "new.kif:9: gives (below 1 1)",
                        "termination: holds before, violated now");
    }

    @Test
    void aGamePlaysTheSameInAnotherDialect() throws IOException {
        Path epilog = Run.sample(folder, "climbers.hrf");
        Path infix = write(
                "climbers.gdl", Run.of("export", epilog, "--to", "infix").out().replace("ledge(", "height("));
        Run run = Run.of("diff", epilog, infix, "--format", "json");
        assertThat(run.json().at("/games/0/comparison/verdict").asText()).isEqualTo("same");
        assertThat(run.status()).isZero();
    }

    @Test
    void whatATranslationLosesIsNotTakenToBeTheSame() throws IOException {
        String moves =
                "role(a). init(s). %s next(won) :- does(a,%s). terminal :- not true(s). goal(a,100) :- true(won). goal(a,0) :- not true(won).";
        assertThat(Run.of(
                                "diff",
                                write("old.gdl", moves.formatted("legal(a,allIn). legal(a,aLlin).", "allIn")),
                                write("new.gdl", moves.formatted("legal(a,aLlin). legal(a,allIn).", "aLlin")))
                        .out())
                .contains("unknown", "in case alone");
        String goals = "role(a) init(control(a)) legal(go) go :: done terminal :- done ";
        assertThat(Run.of(
                                "diff",
                                write("old.hrf", goals + "goal(a,100) goal(a,0)"),
                                write("new.hrf", goals + "goal(a,0) goal(a,100)"))
                        .out())
                .contains("unknown", "Epilog takes the first");
    }

    @Test
    void aFindingAboutAnotherRoleIsNew() throws Exception {
        String game =
                "(role a) (role b) (<= (legal ?r go) (role ?r)) (next over) (<= terminal (true over)) (<= (goal ?r 100) (scored ?r) terminal) ";
        write("x.kif", game + "(scored a)");
        commit();
        write("x.kif", game + "(scored b)");
        assertThat(Run.of("lint", folder, "--since", "HEAD", "--no-cache").out())
                .contains("[goal-missing]");
    }

    @Test
    void anInvalidVersionIsNeverTheSame() throws IOException {
        Run run = Run.of("diff", write("old.kif", HEAPS + "("), write("new.kif", HEAPS));
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.err()).contains("old.kif:");
        assertThat(run.out()).contains("unknown", "the old version is not a valid game");
    }

    @Test
    void sinceTakesChangedGamesAndNewFindingsAndComparesTheirPlay() throws Exception {
        for (String name : List.of("kept", "tidied", "broken", "claimed")) {
            write(name + ".kif", HEAPS + SPARE + "; " + name);
        }
        commit();
        write("tidied.kif", "; A new comment\n" + HEAPS.replace("some", "any") + SPARE);
        write("broken.kif", ENDLESS + SPARE);
        write("claimed.spec", "(<= (never over) terminal)");
        write("fresh.kif", Samples.read("jugs.kif") + SPARE);
        Run run = Run.of("lint", folder, "--since", "HEAD", "--no-cache", "--format", "json");
        List<String> games = new ArrayList<>();
        run.json()
                .get("games")
                .forEach(game -> games.add(Path.of(game.get("path").asText()).getFileName() + " "
                        + game.at("/comparison/verdict").asText() + " "
                        + game.get("findings").findValuesAsText("rule")));
        assertThat(games)
                .containsExactly(
                        "broken.kif different [endless-play]",
                        "claimed.kif same [broken-claim]",
                        "fresh.kif unknown [unused-relation]",
                        "tidied.kif same []");
        assertThat(Run.of("lint", folder, "--since", "--no-such").status()).isEqualTo(ExitStatus.TROUBLE);
        assertThat(Run.of("lint", folder, "--since", "nowhere").err()).contains("git has no such commit");
    }

    @Test
    void aNewVersionIsComparedWithTheOneBefore() throws Exception {
        write("nim/METADATA", "{\"rulesheet\": \"nim.kif\"}");
        write("nim/nim.kif", ENDLESS);
        write("nim/v1/nim.kif", HEAPS + SPARE);
        commit();
        assertThat(Run.of("lint", folder, "--since", "HEAD", "--no-cache").err())
                .contains("no game has changed since HEAD");
        write("nim/v2/nim.kif", HEAPS.replace("some", "any") + SPARE);
        assertThat(Run.of("lint", folder, "--since", "HEAD", "--no-cache").out())
                .contains("plays the same as HEAD:nim/v1/nim.kif", "No findings");
    }

    @Test
    void markdownKeepsTheTextOfAGameInCode() throws IOException {
        String out = Run.of(
                        "lint",
                        "--fast",
                        write("a`|b.kif", HEAPS + "\n(<img/src=x>````@someone 1)"),
                        "--format",
                        "markdown")
                .out();
        assertThat(out).startsWith("## gdl-analyze\n").contains("a`\\|b.kif `` | 0 | 1 |");
        assertThat(out.replaceAll("(?s)\n`````text\n.*\n`````\n", "")).doesNotContain("<img", "@someone");
        assertThat(out).contains("@someone");
    }
}
