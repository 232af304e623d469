package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.io.Inputs;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.json.CertificateFile;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The properties and the state space. */
@Command(description = "Prove each property, or show a play that violates it.")
final class VerifyCommand extends JudgingCommand {
    @Option(
            names = "--certificate",
            paramLabel = "OUT",
            description = "Write the proofs and plays to OUT, for 'certify'.")
    @Nullable
    String certificateFile;

    private String outcome = "no certificate was written";

    VerifyCommand(Terminal terminal) {
        super(terminal, Set.of(Section.PROPERTIES));
    }

    @Override
    public Integer call() {
        String out = certificateFile;
        if (out == null) {
            return super.call();
        }
        if (Stream.concat(Stream.ofNullable(options.output), also.values().stream())
                .anyMatch(report -> Inputs.isSame(Sources.path(report), Sources.path(out)))) {
            throw new UserError("--certificate must name another file than the report");
        }
        int status = run(
                (path, analyse) -> analyse.apply(Sources.readGame(path).text())
                        .verify(sections(), certificate -> write(certificate, out)),
                games -> {
                    if (games.size() > 1) {
                        throw new UserError("--certificate is for one game, but there are " + games.size());
                    }
                    options.inputs.requireOther(out);
                    return shard(games);
                });
        terminal.complain(out + ": " + outcome);
        return status;
    }

    private void write(Certificate certificate, String file) {
        Output.write(Optional.of(file), terminal.out(), Output.asText(text -> {
            CertificateFile.write(certificate, text);
            return ExitStatus.CLEAN;
        }));
        outcome = "written (" + certificate.contents() + ")";
    }
}
