package gdlanalyze.cli.commands;

import gdlanalyze.analyses.facade.Analysis;
import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.verify.Property;
import gdlanalyze.analyses.verify.SafetyProblem;
import gdlanalyze.analyses.work.Workers;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.reports.export.Aiger;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a game in a form that another program reads. */
@Command(description = "Write a property of the game as a problem for a hardware model checker.")
final class ExportCommand implements Callable<Integer> {
    /** The forms. */
    enum Form {
        AIGER
    }

    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(names = "--to", required = true, paramLabel = "aiger", description = "The form to write.")
    Form form = Form.AIGER;

    @Option(
            names = "--property",
            required = true,
            paramLabel = "NAME",
            description = "playability, termination, goals or declarations.")
    String property = "";

    @Mixin
    Options options = new Options();

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Property chosen = SafetyProblem.PROPERTIES.stream()
                .filter(known -> known.id().equals(property))
                .findFirst()
                .orElseThrow(() -> new UserError("--property must be one of "
                        + SafetyProblem.PROPERTIES.stream().map(Property::id).toList()));
        try (Workers workers = new Workers(1)) {
            Analysis analysis = new Analysis(
                    file, Sources.readGame(file), options.settings(terminal::complain), workers, stage -> {});
            GameReport validity = analysis.report(Set.of());
            if (validity.count(Severity.ERROR) > 0) {
                validity.findings().stream()
                        .map(Finding::diagnostic)
                        .filter(Diagnostic::isError)
                        .forEach(error -> terminal.complain(file + ":"
                                + error.span().line() + ":" + error.span().column() + ": " + error.message()));
                return ExitStatus.FINDINGS;
            }
            Attempt<SafetyProblem> attempt = analysis.safetyProblem(chosen);
            SafetyProblem problem = attempt.result()
                    .orElseThrow(() -> new UserError(file + ": not exported: stopped because "
                            + attempt.failure().orElseThrow()));
            return options.writeBytes(terminal, List.of(file), out -> {
                Aiger.write(problem, out);
                return ExitStatus.CLEAN;
            });
        }
    }
}
