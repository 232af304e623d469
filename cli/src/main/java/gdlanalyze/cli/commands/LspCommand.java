package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.lsp.GdlServer;
import gdlanalyze.datalog.gdl.Dialect;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Serves an editor. */
@Command(description = "Serve an editor, by the Language Server Protocol on standard input and output.")
final class LspCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Option(names = "--effort", paramLabel = "N", description = "Scales the work that each game gets. Default: 1.")
    double effort = 1;

    @Option(
            names = "--dialect",
            paramLabel = "kif|infix|epilog",
            description = "The notation of the rules. Default: by their content.")
    @Nullable
    Dialect dialect;

    @Option(names = "--stdio", description = "Changes nothing. Some editors give it to every server.")
    boolean stdio;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    LspCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Options.requireEffort(effort);
        Settings settings = Settings.defaults().withEffort(effort);
        // The protocol asks for status 1 where the editor did not shut the server down.
        return GdlServer.serve(terminal, dialect == null ? settings : settings.inDialect(dialect))
                ? ExitStatus.CLEAN
                : 1;
    }
}
