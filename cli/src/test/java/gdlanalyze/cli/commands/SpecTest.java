package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecTest {
    private static final String BROKEN =
            "; Two cells at once.\n(<= (never stacked) (true (disc ?x 1 ?who)) (true (disc ?x 2 ?who)))\n";

    @TempDir
    Path folder;

    private Path game(String sample, String spec) throws IOException {
        Files.writeString(folder.resolve(sample.replaceFirst("\\..*", ".spec")), spec);
        return Run.sample(folder, sample);
    }

    private static List<String> verdicts(Run run) throws IOException {
        return run.json().at("/games/0/claims").findValuesAsText("verdict");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tictactoe.kif",
                "drop.kif",
                "jugs.kif",
                "heaps.kif",
                "lamps.kif",
                "penalties.kif",
                "climbers.hrf"
            })
    void theSpecOfEachSampleHoldsAndSoDoesItsStarterSpec(String sample) throws IOException {
        Path game = Run.sample(folder, sample);
        Run starter = Run.of("export", game, "--to", "spec", "--effort", 0.2);
        assertThat(starter.status()).as(starter.err()).isZero();
        game(sample, Samples.read(sample.replaceFirst("\\..*", ".spec")) + starter.out());
        Run run = Run.of("verify", game, "--format", "json", "--fail-on", "note", "--effort", 0.2);
        assertThat(verdicts(run)).hasSizeGreaterThan(3).containsOnly("holds");
        assertThat(run.json().at("/games/0/findings")).isEmpty();
    }

    @Test
    void aBrokenClaimShowsItsPlayItsValuesAndTheRulesBehindIt() throws IOException {
        Run run = Run.of("verify", game("drop.kif", BROKEN), "--effort", 0.1);
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out())
                .contains(
                        "drop.spec:2:1: error: 'stacked' should never be true, but is after 3 moves, with ?x = 1, ?who = red [broken-claim]",
                        "likeliest cause: gives (lands 1 2) before move 3",
                        "3.  (drop 1)",
                        "Claims: 0 proved, 1 broken");
    }

    @ParameterizedTest
    @CsvSource({
        "json,'\"line\": 2'",
        "sarif,'\"startLine\": 2'",
        "github,'line=2'",
        "gitlab,'\"begin\": 2'",
        "junit,'line=\"2\"'",
        "markdown,heaps.spec:2:1"
    })
    void everyFormatPlacesItInTheSpec(String format, String line) throws IOException {
        assertThat(Run.of("verify", game("heaps.kif", "\n(<= (never over) terminal)"), "--format", format)
                        .out())
                .contains("heaps.spec", line, "should never be true");
    }

    @Test
    void thePageShowsTheSpecAsText() throws IOException {
        assertThat(Run.of("verify", game("heaps.kif", "(<= (never <b>) terminal)"), "--format", "html")
                        .out())
                .contains("line 1 of the spec", "never &#60;b&#62;")
                .doesNotContain("never <b>");
    }

    @Test
    void aClaimThatCannotMatchGetsAWarning() throws IOException {
        Run run = Run.of("lint", "--fast", game("heaps.kif", """
(<= (never a) (true (stone north 1)))
(<= (never b) (true (stones north)))
(<= (never c) (does ?who (laeve north 1)))
(<= (never d) (bellow 1 2))
(<= (never e) (next (stones nroth 1)))
(<= (never f) some) (<= (never f) some)
"""));
        assertThat(run.out())
                .contains(
                        "did you mean 'stones'?",
                        "'stones' has arity 2",
                        "heaps.spec:3:",
                        "did you mean 'below'?",
                        "did you mean 'north'?",
                        "repeats the one on line 6;");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "heaps.kif | (succ 5 6) | 'succ' belongs to the game",
                "heaps.kif | (<= (never a) (not (true ?x))) | unsafe-variable",
                "heaps.kif | (<= (never a) some | never closed",
                "heaps.kif | (<= (expect a (play)) (does first wait)) | cannot depend on 'does'",
                "heaps.kif | (<= (never ?x) (role ?x)) | must be (never NAME)",
                "climbers.hrf | ledge(ada) | 'ledge' belongs to the game",
                "climbers.hrf | next(fell) | 'next' belongs to the game",
                "climbers.hrf | climb(N) :: fell | an update rule would change the game",
                "climbers.hrf | & ledge(bo,1) | expected a name"
            })
    void anInvalidSpecIsAnErrorThereAndDecidesNothing(String sample, String spec, String message) throws IOException {
        Run run = Run.of("verify", game(sample, spec));
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out()).contains(".spec:1:", message, "no claim was decided", "1 proved well-formed");
    }

    @Test
    void aSpecSavedOnWindowsGivesTheSameReport() throws IOException {
        Run plain = Run.of("verify", game("heaps.kif", "; é\n(<= (never over)\n terminal)"));
        Files.writeString(
                folder.resolve("heaps.spec"),
                "\uFEFF; é\r\n(<= (never over)\r\n terminal)\r\n",
                StandardCharsets.UTF_16LE);
        assertThat(Run.of("verify", folder.resolve("heaps.kif"))).isEqualTo(plain);
    }

    @Test
    void theCacheKnowsTheSpec() throws IOException {
        Object[] lint = {
            "lint",
            game("climbers.hrf", "never(over) :- terminal"),
            "--cache-dir",
            folder.resolve("cache"),
            "--also",
            "json=" + folder.resolve("out.json")
        };
        Run fresh = Run.of(lint);
        String json = Files.readString(folder.resolve("out.json"));
        assertThat(Run.of(lint)).isEqualTo(fresh);
        assertThat(folder.resolve("out.json")).hasContent(json);
        assertThat(fresh.out()).contains("climb(2)").doesNotContain("noop");
        game("climbers.hrf", "sometimes(over) :- terminal");
        assertThat(Run.of(lint).status()).isZero();
    }

    @Test
    void baselinesAndCommentsCoverASpec() throws IOException {
        Path game = game("heaps.kif", "(<= (never over) terminal)");
        Path baseline = folder.resolve("baseline.json");
        Run.of("lint", game, "--no-cache", "--write-baseline", baseline);
        game("heaps.kif", "\n\n(<= (never over) terminal)");
        assertThat(Run.of("lint", game, "--no-cache", "--baseline", baseline).status())
                .isZero();
        Files.writeString(game, "; gdl-analyze: ignore-file broken-claim\n", StandardOpenOption.APPEND);
        assertThat(Run.of("verify", game).status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(Run.of("verify", game, "--no-spec").status()).isZero();
        assertThat(Run.of("verify", game("heaps.kif", "; gdl-analyze: ignore broken-claim\n(<= (never over) terminal)"))
                        .status())
                .isZero();
    }

    @Test
    void anEpilogClaimSeesTheScoreThatNoRuleGives() throws IOException {
        assertThat(verdicts(Run.of(
                        "verify",
                        game(
                                "climbers.hrf",
                                "never(loses) :- terminal & goal(bo,0) never(two) :- evaluate(plus(countofall(R,goal(R,0)),1),3)"),
                        "--format",
                        "json")))
                .containsExactly("violated", "violated");
    }

    @Test
    void aSpecThatIsNamedStandsForItsGame() throws IOException {
        Path game = game("heaps.kif", "(<= (never over) terminal) (<= (always turn) (true (turn ?who)))");
        Run run = Run.of("verify", folder.resolve("heaps.spec"));
        assertThat(run).isEqualTo(Run.of("verify", folder.resolve("heaps.spec"), game));
        assertThat(run.out()).contains("should never be true", "a claim is 'never', 'sometimes'");
    }

    @Test
    void theIdleMoveOfAGameWithTurnsByControlIsHiddenFromItsSpec() throws IOException {
        Path game = Files.writeString(
                folder.resolve("turns.gdl"),
                "role(a). role(b). init(control(a)). legal(R,go) :- true(control(R)). next(over). terminal :- true(over). goal(R,100) :- role(R).");
        Files.writeString(
                folder.resolve("turns.spec"), "never(both) :- legal(a,M), legal(b,N). never(move) :- does(b,M).");
        assertThat(verdicts(Run.of("verify", game, "--format", "json"))).containsExactly("holds", "holds");
    }

    @Test
    void anUnknownClaimIsNamedAndFailsRequireProof() throws IOException {
        Run run = Run.of(
                "lint", "--no-cache", "--require-proof", game("penalties.kif", "(expect kick (play (shoot left)))"));
        assertThat(run.status()).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out()).contains("claims not decided: expect kick");
    }

    @Test
    void aReportIsNotWrittenOverTheSpec() throws IOException {
        assertThat(Run.of("verify", game("drop.kif", BROKEN), "-o", folder.resolve("drop.spec"))
                        .status())
                .isEqualTo(ExitStatus.TROUBLE);
        assertThat(Run.of("export", folder.resolve("drop.kif"), "--to", "spec", "-o", folder.resolve("drop.spec"))
                        .status())
                .isEqualTo(ExitStatus.TROUBLE);
        assertThat(folder.resolve("drop.spec")).hasContent(BROKEN);
    }

    @Test
    void nothingIsProvedOfArithmeticThatLeavesItsTables() throws IOException {
        Path game = Files.writeString(
                folder.resolve("up.hrf"),
                "role(r) init(control(r)) init(n(0)) legal(up) up :: n(X) & plus(X,1,Y) ==> ~n(X) & n(Y) goal(r,0) terminal :- n(done)");
        Files.writeString(folder.resolve("up.spec"), "never(ends) :- n(done)");
        assertThat(verdicts(Run.of("verify", game, "--format", "json", "--effort", 0.2)))
                .containsExactly("unknown");
    }

    @Test
    void reachGivesAPlayOrAProofInEitherNotation() throws IOException {
        Path game = Run.sample(folder, "climbers.hrf");
        Run reached = Run.of("reach", game, "ledge(bo,H) & leq(4,H)");
        assertThat(reached.out())
                .contains("the goal is reached in 4 moves, with H = 4; no play is shorter", "ledge(bo,4)")
                .doesNotContain("noop");
        assertThat(verdicts(Run.of("reach", game, "(true (ledge bo 4)) (does ada (climb 2))", "--format", "json")))
                .containsExactly("holds");
        Run never = Run.of("reach", game, "ledge(bo,5) & ledge(ada,5)");
        assertThat(never.out()).contains("no play reaches the goal");
        assertThat(never.status()).isZero();
        assertThat(Run.of("reach", game, "legde(bo,5)").out()).contains("did you mean 'ledge'?");
        for (String bad : List.of("", "ledge(bo", "ledge(bo,1) ledge(ada,1)", "(true a)) (never x")) {
            Run refused = Run.of("reach", game, bad);
            assertThat(refused.status()).isEqualTo(ExitStatus.TROUBLE);
            assertThat(refused.err()).startsWith("gdl-analyze: the goal: ");
        }
    }

    @Test
    void aQueryIsPutAndAnsweredInTheGamesNotation() throws IOException {
        Path game = Run.sample(folder, "climbers.hrf");
        assertThat(Run.of("query", game, "legal(climb(N)) & ~ledge(bo,N)").out())
                .contains("N = 1\n  legal(climb(1))", "N = 2", "control(ada)")
                .doesNotContain("(true");
        assertThat(Run.of("query", game, "next(ledge(ada,H))", "--does", "climb(2)")
                        .out())
                .startsWith("H = 2\n");
        assertThat(Run.of("query", game, "stride(N) & leq(N,1)").out()).endsWith("worked out\n");
    }
}
