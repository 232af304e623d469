package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.cli.play.PlayFiles;
import gdlanalyze.cli.play.PlayLoop;
import gdlanalyze.cli.play.Prompt;
import gdlanalyze.datalog.budget.LimitReached;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lets a person play by hand. */
@Command(description = "Play by hand, and ask why. The commands may come from a pipe; 'help' lists them.")
final class PlayCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The rules file.")
    String file = "";

    @Option(
            names = "--after",
            paramLabel = "PLAY.json",
            description = "Start after this play, or after the first witness of this report.")
    @Nullable
    String playFile;

    @Option(
            names = "--spec",
            paramLabel = "FILE",
            description = "Where 'expect' adds its claims. Default: NAME.spec beside the game NAME.kif.")
    @Nullable
    String specFile;

    PlayCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        if (file.equals(Sources.STANDARD_INPUT) || options.output != null || options.format != Options.Format.TEXT) {
            throw new UserError(
                    "play talks on standard input and output, so it needs a rules file, and takes neither --format nor --output");
        }
        Settings settings = options.settings(terminal::complain);
        String spec = Objects.requireNonNullElse(specFile, Sources.specOf(file));
        options.inputs.add(file);
        options.inputs.requireOther(spec);
        options.inputs.add(spec);
        PrintWriter out = new PrintWriter(new OutputStreamWriter(terminal.out(), StandardCharsets.UTF_8));
        try (Workers workers = new Workers(options.jobs)) {
            Supplier<Analysis> analyse =
                    () -> new Analysis(file, Sources.readGame(file).text(), settings, workers, stage -> {});
            Analysis rules = analyse.get();
            if (rules.loaded().game().isEmpty()) {
                return complainOfErrors(file, rules.loaded());
            }
            PlayLoop loop = new PlayLoop(
                    rules, new PlayFiles(file, spec, analyse, options.inputs), out, terminal.colour(), options.seed);
            loop.start(Optional.ofNullable(playFile));
            return new Prompt(loop, terminal, out).run() ? ExitStatus.CLEAN : ExitStatus.TROUBLE;
        } catch (LimitReached limit) {
            throw new UserError(file + ": not played: stopped because " + limit.stop());
        } catch (IOException failure) {
            throw UserError.about("standard input", "read", failure);
        } finally {
            out.flush();
        }
    }
}
