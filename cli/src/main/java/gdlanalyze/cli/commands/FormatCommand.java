package gdlanalyze.cli.commands;

import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.read.Sheets;
import gdlanalyze.datalog.gdl.validate.Loaded;
import gdlanalyze.reports.export.Formatter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lays out rules files. */
@Command(description = "Lay out a rules file consistently, keeping its comments.")
final class FormatCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description = "A rules file, or with --check or --write also a folder.")
    List<String> paths = List.of();

    @Option(names = "--check", description = "Only name the files that would change, and exit 1 if there are any.")
    boolean check;

    @Option(names = "--write", description = "Change the files, instead of printing the result.")
    boolean write;

    FormatCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    public Integer call() {
        if (write && (check || paths.contains(Sources.STANDARD_INPUT))) {
            throw new UserError("--write changes files, so it goes neither with --check nor with standard input");
        }
        return new Rewriting(this, files -> {
                    if (!check && !write && files.size() > 1) {
                        throw new UserError("only one file can be printed; give --write or --check for several");
                    }
                    return files;
                })
                .each(paths, this::format);
    }

    private int format(String path, Sources.Text file, Writer out) throws IOException {
        Loaded loaded = Loaded.from(file.text(), Optional.ofNullable(options.dialect));
        if (!loaded.isWhole()) {
            return complainOfErrors(path, loaded);
        }
        if (Sheets.isPage(file.text())) {
            terminal.complain(path + ": not formatted, because it is an HTML page");
            return check || write ? ExitStatus.CLEAN : ExitStatus.TROUBLE;
        }
        String text = Formatter.format(file.text(), loaded.sheet());
        if (!Formatter.readsTheSame(text, loaded.sheet(), Optional.ofNullable(options.dialect))) {
            throw new UserError(path + ": not formatted, because the result would not read the same");
        }
        boolean changes = !text.equals(file.text());
        if (write && changes) {
            Rewriting.replace(path, file, text);
        }
        out.write(check ? changes ? path + "\n" : "" : write ? "" : text);
        return check && changes ? ExitStatus.FINDINGS : ExitStatus.CLEAN;
    }
}
