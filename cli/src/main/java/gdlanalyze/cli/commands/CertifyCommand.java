package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.Certifier;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.sat.CdclSolver;
import gdlanalyze.analyses.sat.DimacsLog;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.json.CertificateFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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

    @Option(names = "--require-proof", description = "Exit 1 if a property is left undecided.")
    boolean requireProof;

    private int written;

    CertifyCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean requiresProof() {
        return requireProof;
    }

    @Override
    public Integer call() {
        options.inputs.add(certificateFile);
        Certificate certificate = refusing(() -> CertificateFile.parse(Sources.read(certificateFile)));
        Certifier certifier = new Certifier(certificate, dimacs == null ? CdclSolver::new : logging(dimacs));
        return new Batch(
                        this,
                        (path, analyse) -> refusing(() ->
                                analyse.apply(Sources.readGame(path).text()).certify(certifier)))
                .run(List.of(file));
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
        } catch (IOException failure) {
            throw UserError.about(name, "write", failure);
        }
        return () -> new DimacsLog(
                new CdclSolver(),
                formula -> Output.replace(
                        folder.resolve(String.format(Locale.ROOT, "%06d.cnf", ++written))
                                .toString(),
                        formula.getBytes(StandardCharsets.UTF_8)));
    }
}
