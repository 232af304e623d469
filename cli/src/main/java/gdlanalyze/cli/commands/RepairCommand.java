package gdlanalyze.cli.commands;

import gdlanalyze.analyses.lint.repair.Repair;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.RepairAnalysis;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Proposes edits that remove the errors of a game, and writes one on request. */
@Command(description = "Search for small edits that remove the errors and broken claims of a game.")
final class RepairCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(names = "--apply", paramLabel = "N", description = "Write the Nth repair to the file.")
    @Nullable
    Integer apply;

    @Mixin
    SpecOptions specs = new SpecOptions();

    private Optional<Sources.Text> read = Optional.empty();
    private List<Repair> found = List.of();

    RepairCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    List<String> otherInputs(List<String> games) {
        return specs.paths(games);
    }

    @Override
    public Integer call() {
        specs.requireConsistent();
        if (Files.isDirectory(Sources.path(file))) {
            throw new UserError(file + ": this is a folder; name one rules file");
        }
        if (apply != null && (apply < 1 || file.equals(Sources.STANDARD_INPUT))) {
            throw new UserError(
                    apply < 1
                            ? "--apply counts from 1"
                            : "--apply changes a file, so it does not go with standard input");
        }
        int status = new Batch(this, (path, analyse) -> {
                    read = Optional.of(Sources.readGame(path));
                    GameReport report = new RepairAnalysis(
                                    analyse.apply(read.get().text()).with(specs.of(path)))
                            .report(illustrations());
                    found = report.repairs().orElseThrow().found();
                    return report;
                })
                .run(List.of(file));
        return apply == null || status == ExitStatus.TROUBLE ? status : write(apply);
    }

    private int write(int number) {
        if (number > found.size()) {
            throw new UserError(file + ": not changed, because there is no repair " + number);
        }
        // The search takes a while, and an editor may have saved the file since.
        if (!read.equals(Optional.of(Sources.readGame(file)))) {
            throw new UserError(file + ": not changed, because it was edited during the search");
        }
        Repair repair = found.get(number - 1);
        Rewriting.replace(file, read.orElseThrow(), repair.text());
        terminal.complain(file + ": applied repair " + number + ": " + repair.description());
        return ExitStatus.CLEAN;
    }
}
