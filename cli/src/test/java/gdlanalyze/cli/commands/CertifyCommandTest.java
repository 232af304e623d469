package gdlanalyze.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gdlanalyze.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertifyCommandTest {
    @TempDir
    Path folder;

    private Path game;
    private Path certificate;

    @BeforeEach
    void writeCertificate() throws IOException {
        game = Run.sample(folder, "tictactoe.kif");
        certificate = folder.resolve("proofs.json");
        assertThat(Run.of("verify", game, "--certificate", certificate).status())
                .isZero();
    }

    @Test
    void theCertificateOfEachSampleBearsOutItsVerdicts() throws IOException {
        for (String name : Samples.games()) {
            Path sample = Run.sample(folder, name);
            Run verified = Run.of("verify", sample, "--certificate", certificate, "--format", "json");
            Run certified = Run.of("certify", sample, certificate, "--format", "json");
            assertThat(certified.status()).as(certified.err()).isEqualTo(verified.status());
            assertThat(certified.json().findValuesAsText("verdict"))
                    .as(name)
                    .isEqualTo(verified.json().findValuesAsText("verdict"));
        }
    }

    @Test
    void theKernelAloneShowsThatAGameIsWellFormed() throws IOException {
        JsonNode report = edited(root -> root.put("exhaustive", false)).json();
        assertThat(report.findValuesAsText("method")).doesNotContain("exhaustive");
        assertThat(report.findValuesAsText("verdict").subList(0, 4)).containsOnly("holds");
    }

    @Test
    void whatHasNoProofIsUnknown() throws IOException {
        Run run = edited(root -> root.put("exhaustive", false).putArray("proofs"));
        assertThat(run.json().findValuesAsText("verdict").subList(0, 3)).containsOnly("unknown");
        assertThat(Run.of("certify", game, folder.resolve("edited.json"), "--require-proof")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void commentsAndLayoutDoNotMakeAnotherGameButRulesDo() throws IOException {
        Files.writeString(
                game,
                "; Noughts and crosses\r\n" + Samples.read("tictactoe.kif").replace("\n", "\r\n "));
        assertThat(Run.of("certify", game, certificate).status()).isZero();
        assertRefused(Run.of("certify", Run.sample(folder, "drop.kif"), certificate), "for another game");
    }

    @Test
    void aWrongProofOrPlayIsRefused() throws IOException {
        assertRefused(
                edited(root -> root.findValues("invariants").forEach(list -> ((ArrayNode) list).removeAll())),
                "does not hold");
        assertRefused(
                edited(root -> ((ObjectNode) root.at("/proofs/0")).put("target", "no-single-goal")),
                "about something else");
        assertRefused(
                edited(root -> ((ObjectNode) root.at("/proofs/0")).put("target", "victory")), "no target 'victory'");
        assertRefused(
                edited(root -> ((ObjectNode) root.at("/witnesses/0")).put("target", "deadlock")), "does not show that");
        assertRefused(edited(root -> ((ObjectNode) root.at("/witnesses/0")).put("loopStart", 1)), "wrong loopStart");
        assertRefused(edited(root -> ((ArrayNode) root.at("/witnesses/0/moves")).remove(0)), "is not legal: move 1");
        assertRefused(edited(root -> root.putArray("signals")), "there is no signal");
        assertRefused(
                edited(root -> root.findParents("reach").forEach(sum -> ((ObjectNode) sum).put("reach", -1))),
                "a reach is -1");
        assertRefused(edited(root -> root.remove("witnesses")), "a missing or wrong value at /certificate/witnesses");
        assertRefused(
                edited(root -> root.putArray("proofs").addNull()), "a missing or wrong value at /certificate/proofs");
    }

    @Test
    void aFileThatIsNoCertificateIsRefused() throws IOException {
        String text = Files.readString(certificate);
        assertRefused(certify(text.substring(0, text.length() / 2)), "not JSON");
        assertRefused(certify(""), "not a certificate");
        assertRefused(certify("{\"schemaVersion\": 1}"), "not a certificate");
        assertRefused(
                certify(text.replace("\"certificateVersion\":1", "\"certificateVersion\":2")), "this program reads 1");
    }

    @Test
    void noChangedNumberGivesAnInternalErrorOrAFalseVerdict() throws IOException {
        String text = Files.readString(certificate).replace("\"exhaustive\":true", "\"exhaustive\":false");
        List<String> verdicts = certify(text).json().findValuesAsText("verdict");
        List<MatchResult> numbers =
                Pattern.compile("(?<=[\\[,:])-?\\d+").matcher(text).results().toList();
        Random random = new Random(1);
        for (int i = 0; i < 60; i++) {
            MatchResult number = numbers.get(random.nextInt(numbers.size()));
            Run run = certify(
                    text.substring(0, number.start()) + (random.nextInt(60) - 30) + text.substring(number.end()));
            if (run.status() == 0) {
                assertThat(run.json().findValuesAsText("verdict")).isEqualTo(verdicts);
            } else {
                assertRefused(run, "");
            }
        }
    }

    @Test
    void theCertificateNeverReplacesTheGameOrTheReport() throws IOException {
        assertThat(Run.of("verify", game, "--certificate", game).status()).isEqualTo(2);
        assertThat(game).hasContent(Samples.read("tictactoe.kif"));
        assertThat(Run.of("verify", game, "--certificate", certificate, "-o", certificate)
                        .status())
                .isEqualTo(2);
        assertThat(Run.of("verify", game, Run.sample(folder, "drop.kif"), "--certificate", certificate)
                        .err())
                .contains("for one game");
    }

    @Test
    void cadicalRefutesEveryQuestionOfTheKernel() throws Exception {
        assumeTrue(Samples.isInstalled("cadical"), "CaDiCaL is absent");
        Path formulas = folder.resolve("formulas");
        assertThat(Run.of("certify", game, certificate, "--dimacs", formulas).status())
                .isZero();
        try (Stream<Path> listed = Files.list(formulas)) {
            List<Path> files = listed.toList();
            assertThat(files).hasSizeGreaterThan(5);
            for (Path file : files) {
                assertThat(Run.program(folder, "", "cadical", "-q", file).out()).isEqualTo("s UNSATISFIABLE\n");
            }
        }
        assertThat(Run.of("certify", game, certificate, "--dimacs", formulas).err())
                .contains("already has .cnf files");
    }

    @Test
    void aGameThatCannotBeGroundedIsCertifiedOnAbstractions() throws IOException {
        game = Files.writeString(folder.resolve("lists.kif"), """
      (role r) (init (list nil)) (init (step 0)) (goal r 100)
      (<= (legal r (add ?x)) (succ ?x ?y))
      (<= (next (list (cons ?x ?rest))) (true (list ?rest)) (does r (add ?x)))
      (<= (next (step ?y)) (true (step ?x)) (succ ?x ?y))
      (<= terminal (true (step 9)))
      (succ 0 1) (succ 1 2) (succ 2 3) (succ 3 4) (succ 4 5) (succ 5 6) (succ 6 7) (succ 7 8) (succ 8 9)
      """);
        assertThat(Run.of("verify", game, "--certificate", certificate, "--effort", 0.1)
                        .out())
                .contains("not searched", "1 proved well-formed");
        assertThat(Run.of("certify", game, certificate, "--effort", 0.01).out()).contains("1 proved well-formed");
        Files.writeString(certificate, Files.readString(certificate).replace("\"deadlock\"", "\"no-single-goal\""));
        assertRefused(Run.of("certify", game, certificate, "--effort", 0.01), "no abstraction can exclude");
    }

    private Run edited(Consumer<ObjectNode> edit) throws IOException {
        JsonNode root = new ObjectMapper().readTree(certificate.toFile());
        edit.accept((ObjectNode) root.get("certificate"));
        return certify(root.toString());
    }

    private Run certify(String text) throws IOException {
        return Run.of("certify", game, Files.writeString(folder.resolve("edited.json"), text), "--format", "json");
    }

    private static void assertRefused(Run run, String cause) {
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(".json: refused: ", cause);
        assertThat(run.out()).doesNotContain("holds");
    }

    @Test
    void aCheckThatIsCutShortIsNoAcceptance() {
        assertRefused(Run.of("certify", game, certificate, "--effort", "0.00001"), "could not be checked");
        Run run = Run.of("certify", game, certificate);
        assertThat(run.err()).contains("accepted (proofs: ");
        for (double effort = 1e-5; effort < 0.1; effort *= 2) {
            run = Run.of("certify", game, certificate, "--effort", effort);
            assertThat(run.err()).contains(run.status() == 0 ? "accepted" : "could not be checked");
        }
    }

    @Test
    void requireProofPassesWithoutAListOfTheStates() throws IOException {
        edited(root -> root.put("exhaustive", false));
        Run run = Run.of("certify", game, folder.resolve("edited.json"), "--require-proof");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("strong-winnability").doesNotContain("To try harder");
    }

    @Test
    void aRefusedCertificateLeavesNoFormulas() throws IOException {
        edited(root -> ((ArrayNode) root.get("proofs"))
                .add(((ObjectNode) root.at("/proofs/0")).deepCopy().put("target", "victory")));
        Path formulas = folder.resolve("formulas");
        assertRefused(Run.of("certify", game, folder.resolve("edited.json"), "--dimacs", formulas), "victory");
        assertThat(formulas).isEmptyDirectory();
    }

    @Test
    void swappedArgumentsAndAnInvalidGameAreNamed() throws IOException {
        assertThat(Run.of("certify", certificate, game).err()).contains("name the game first");
        Files.writeString(game, "(role");
        assertThat(Run.of("verify", game, "--certificate", certificate).err()).contains("no certificate was written");
    }
}
