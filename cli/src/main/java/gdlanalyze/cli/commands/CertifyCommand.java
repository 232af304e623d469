package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.Certifier;
import gdlanalyze.analyses.check.Property;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.analyses.sat.DimacsLog;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.json.CertificateFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Checks a certificate against a game. */
@Command(description = "Check the proofs and plays of a certificate again.")
final class CertifyCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Parameters(index = "1", paramLabel = "CERTIFICATE", description = "What 'verify --certificate' wrote.")
    String certificateFile = "";

    @Option(
            names = "--dimacs",
            paramLabel = "DIR",
            description = "Write each formula that the kernel refutes to DIR, for another solver.")
    @Nullable
    String dimacs;

    @Option(
            names = "--require-proof",
            description = "Exit 1 if a property other than strong-winnability is left undecided.")
    boolean requireProof;

    private final List<Path> written = new ArrayList<>();
    private boolean accepted;

    CertifyCommand(Terminal terminal) {
        super(terminal);
    }

    /** No proof can state strong winnability, so asking for it would fail every large game. */
    @Override
    boolean fails(GameReport game) {
        return super.fails(game)
                || (requireProof
                        && (game.roles().isEmpty()
                                || game.undecided().stream()
                                        .anyMatch(name -> !name.equals(Property.STRONG_WINNABILITY.id()))));
    }

    @Override
    public Integer call() {
        options.inputs.add(certificateFile);
        Certificate certificate = refusing(() -> CertificateFile.parse(Sources.read(certificateFile)));
        Certifier certifier = new Certifier(certificate, dimacs == null ? CdclSolver::new : logging(dimacs));
        int status = new Batch(
                        this,
                        (path, analyse) -> refusing(
                                () -> check(analyse.apply(Sources.readGame(path).text()), certifier)))
                .run(List.of(file));
        if (accepted) {
            terminal.complain(certificateFile + ": accepted (" + certificate.contents() + ")"
                    + (dimacs == null ? "" : "; formulas in " + dimacs + ": " + written.size()));
        } else {
            // They would look like the confirmation of a proof.
            written.forEach(formula -> formula.toFile().delete());
        }
        return status;
    }

    private GameReport check(Analysis analysis, Certifier certifier) {
        GameReport report = analysis.certify(certifier);
        accepted = analysis.loaded().game().isPresent();
        return report;
    }

    private <T> T refusing(Supplier<T> action) {
        try {
            return action.get();
        } catch (Refusal refusal) {
            throw new UserError(certificateFile + ": refused: " + refusal.getMessage());
        }
    }

    /** Formulas left from another run would pass for those of this one, and are the user's to delete. */
    private Supplier<SatSolver> logging(String name) {
        Path folder = Sources.path(name);
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            if (files.anyMatch(one -> one.toString().endsWith(".cnf"))) {
                throw new UserError("--dimacs: " + name + " already has .cnf files; name an empty or a new folder");
            }
        } catch (FileAlreadyExistsException notAFolder) {
            throw new UserError("--dimacs: " + name + " is not a folder");
        } catch (IOException failure) {
            throw UserError.about(name, "write", failure);
        }
        return () -> new DimacsLog(new CdclSolver(), formula -> {
            Path next = folder.resolve(String.format(Locale.ROOT, "%06d.cnf", written.size() + 1));
            Output.replace(next.toString(), formula.getBytes(StandardCharsets.UTF_8));
            written.add(next);
        });
    }
}
