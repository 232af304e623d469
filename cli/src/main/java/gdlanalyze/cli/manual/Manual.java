package gdlanalyze.cli.manual;

import gdlanalyze.cli.commands.Commands;
import gdlanalyze.cli.io.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the man pages and the shell completion from the commands' own descriptions, when the archive is built. */
public final class Manual {
    private static final String NAME = "gdl-analyze";

    private Manual() {}

    public static void main(String[] arguments) throws IOException {
        Path share = Path.of(arguments[0]);
        CommandLine root = Commands.tree(Terminal.ofProcess());
        Path pages = Files.createDirectories(share.resolve("man/man1"));
        StringBuilder commands = new StringBuilder(".SH COMMANDS\n");
        for (Map.Entry<String, CommandLine> command : root.getSubcommands().entrySet()) {
            String name = NAME + "-" + command.getKey();
            commands.append(item(command.getKey(), description(command.getValue()) + " See " + name + "(1)."));
            Files.writeString(
                    pages.resolve(name + ".1"), page(name, NAME + " " + command.getKey(), command.getValue(), ""));
        }
        Files.writeString(
                pages.resolve(NAME + ".1"), page(NAME, NAME + " [COMMAND] PATH...", root, commands.toString()));

        Files.writeString(
                Files.createDirectories(share.resolve("bash-completion/completions"))
                        .resolve(NAME),
                AutoComplete.bash(NAME, root));
    }

    private static String page(String name, String usage, CommandLine command, String more) {
        CommandLine.Model.CommandSpec spec = command.getCommandSpec();
        return ".TH " + name.toUpperCase(Locale.ROOT) + " 1\n.SH NAME\n" + escape(name + " - " + description(command))
                + "\n.SH SYNOPSIS\n"
                + escape(usage
                        + spec.positionalParameters().stream()
                                .map(one -> " " + one.paramLabel() + (one.isMultiValue() ? "..." : ""))
                                .collect(Collectors.joining())
                        + " [OPTIONS]")
                + "\n" + more + ".SH OPTIONS\n"
                + spec.positionalParameters().stream()
                        .map(one -> item(one.paramLabel(), String.join(" ", one.description())))
                        .collect(Collectors.joining())
                + spec.options().stream()
                        .map(option -> item(
                                String.join(", ", option.names())
                                        + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                                String.join(" ", option.description())))
                        .collect(Collectors.joining())
                + ".SH EXIT STATUS\n" + item("0", "Done, and no finding at or above --fail-on.")
                + item("1", "Such a finding.")
                + item("2", "Wrong usage, a file that cannot be read or written, or an internal error.");
    }

    private static String description(CommandLine command) {
        return String.join(" ", command.getCommandSpec().usageMessage().description());
    }

    private static String item(String term, String text) {
        return ".TP\n\\fB" + escape(term) + "\\fR\n" + escape(text) + "\n";
    }

    private static String escape(String text) {
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-");
    }
}
