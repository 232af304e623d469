package gdlanalyze.cli.commands;

import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Parses a command line and runs it. */
public final class Commands {
    private static final String DEFAULT = "analyze";

    private Commands() {}

    /** What stands before the name of a command. */
    @Command(
            name = "gdl-analyze",
            customSynopsis = "gdl-analyze [COMMAND] PATH... [OPTIONS]",
            description = "Proves properties of games written in GDL, and shows a play for each bug.",
            footer = "%nRun 'gdl-analyze COMMAND --help' for the options.")
    static final class Root {
        @Option(
                names = {"-h", "--help"},
                usageHelp = true,
                description = "Show this help.")
        boolean help;

        @Option(
                names = {"-V", "--version"},
                versionHelp = true,
                description = "Show the version.")
        boolean version;
    }

    private static Map<String, Object> all(Terminal terminal) {
        Map<String, Object> commands = new LinkedHashMap<>();
        commands.put(DEFAULT, new CheckCommand.Analyze(terminal));
        commands.put("lint", new LintCommand(terminal));
        commands.put("verify", new VerifyCommand(terminal));
        commands.put("repair", new RepairCommand(terminal));
        commands.put("certify", new CertifyCommand(terminal));
        commands.put("reach", new ReachCommand(terminal));
        commands.put("diff", new DiffCommand(terminal));
        commands.put("play", new PlayCommand(terminal));
        commands.put("lsp", new LspCommand(terminal));
        commands.put("match", new MatchCommand(terminal));
        commands.put("player", new PlayerCommand(terminal));
        commands.put("ground", new GameCommand.Ground(terminal));
        commands.put("types", new GameCommand.ListTypes(terminal));
        commands.put("structure", new GameCommand.FindStructure(terminal));
        commands.put("decompose", new GameCommand.Decompose(terminal));
        commands.put("solve", new GameCommand.Solve(terminal));
        commands.put("simulate", new GameCommand.Simulate(terminal));
        commands.put("replay", new ReplayCommand(terminal));
        commands.put("query", new QueryCommand(terminal));
        commands.put("optimize", new OptimizeCommand(terminal));
        commands.put("export", new ExportCommand(terminal));
        commands.put("format", new FormatCommand(terminal));
        commands.put("wfs", new WfsCommand(terminal));
        commands.put("explain", new ExplainCommand(terminal));
        return commands;
    }

    /** Gives the exit status. */
    public static int run(List<String> arguments, Terminal terminal) {
        Map<String, Object> commands = all(terminal);
        if (arguments.isEmpty()) {
            root(commands).usage(terminal.err());
            return ExitStatus.TROUBLE;
        }
        String first = arguments.get(0);
        if (Set.of("-h", "--help", "help", "-V", "--version").contains(first)) {
            return execute(root(commands), List.of(first.equals("help") ? "--help" : first), terminal);
        }
        boolean named = commands.containsKey(first);
        if (!named && first.matches("[a-z]+") && !Files.exists(Path.of(first))) {
            terminal.complain("'" + first + "' is neither a file nor a command; the commands are "
                    + String.join(", ", commands.keySet()));
            return ExitStatus.TROUBLE;
        }
        Optional<String> misplaced = arguments.stream()
                .filter(word -> commands.containsKey(word) && !Files.exists(Path.of(word)))
                .findFirst();
        if (first.startsWith("--") && misplaced.isPresent()) {
            terminal.complain("the command must come before the options: gdl-analyze " + misplaced.get() + " ...");
            return ExitStatus.TROUBLE;
        }

        // Only the chosen command is given to Picocli, whose reflection would otherwise be most of the start-up time.
        String name = named ? first : DEFAULT;
        CommandLine line = new CommandLine(commands.get(name)).setCommandName("gdl-analyze " + name);
        return execute(line, arguments.subList(named ? 1 : 0, arguments.size()), terminal);
    }

    /** Every command, for the manual and the shell's completion. */
    public static CommandLine tree(Terminal terminal) {
        return root(all(terminal));
    }

    private static CommandLine root(Map<String, Object> commands) {
        CommandLine root = new CommandLine(new Root());
        commands.forEach(root::addSubcommand);
        root.getCommandSpec().version("gdl-analyze " + Build.version());
        return root;
    }

    private static int execute(CommandLine line, List<String> arguments, Terminal terminal) {
        PrintWriter out = new PrintWriter(new OutputStreamWriter(terminal.out(), StandardCharsets.UTF_8));
        line.getCommandSpec()
                .usageMessage()
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .width(100)
                .longOptionsMaxWidth(24);
        line.setOut(out)
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((problem, unused) -> {
                    terminal.complain(
                            problem.getMessage() + "\nRun '" + line.getCommandName() + " --help' for the options.");
                    return ExitStatus.TROUBLE;
                })
                .setExecutionExceptionHandler((failure, unusedLine, unusedResult) -> {
                    terminal.complain(UserError.describe(failure));
                    return ExitStatus.TROUBLE;
                });
        try {
            return line.execute(arguments.toArray(new String[0]));
        } catch (VirtualMachineError failure) {
            terminal.complain(UserError.describe(failure));
            return ExitStatus.TROUBLE;
        } finally {
            out.flush();
        }
    }
}
