package gdlanalyze.cli.commands;

import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.ChangeAnalysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.nio.file.Files;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Compares the play of two versions of a game. */
@Command(description = "Prove that two versions play the same, or show a play after which they differ.")
final class DiffCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "OLD", description = "The rules before the change.")
    String older = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The rules after it.")
    String newer = "";

    @Option(names = "--require-proof", description = "Exit 1 if it is left undecided.")
    boolean requireProof;

    private boolean isOldValid;

    DiffCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean fails(GameReport game) {
        Sameness sameness = game.change().orElseThrow().sameness();
        return super.fails(game)
                || !isOldValid
                || sameness instanceof Sameness.Different
                || (requireProof && sameness instanceof Sameness.Unknown);
    }

    @Override
    public Integer call() {
        for (String file : List.of(older, newer)) {
            if (Files.isDirectory(Sources.path(file))) {
                throw new UserError(file + ": this is a folder; name the file of each version");
            }
        }
        if (older.equals(Sources.STANDARD_INPUT) && newer.equals(older)) {
            throw new UserError("only one of the versions can come from standard input");
        }
        options.inputs.add(older);
        return new Batch(this, (path, analyse) -> {
                    Analysis now = analyse.apply(Sources.readGame(path).text());
                    Analysis old = now.other(older, Sources.readGame(older).text());
                    isOldValid = old.loaded().game().isPresent();
                    complainOfErrors(older, old.loaded());
                    return new ChangeAnalysis(old, now).report(illustrations());
                })
                .run(List.of(newer));
    }
}
