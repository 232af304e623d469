package gdlanalyze.cli.commands;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Goes through files whose text a command would change. One that fails does not stop the others. */
final class Rewriting {
    private static final int CONTEXT_LINES = 3;

    /** Handles one file, and gives an exit status. */
    @FunctionalInterface
    interface Step {
        int take(String path, Sources.Text file, Writer out) throws IOException;
    }

    private final BaseCommand command;
    private final UnaryOperator<List<String>> choose;
    private int status = ExitStatus.CLEAN;

    Rewriting(BaseCommand command, UnaryOperator<List<String>> choose) {
        this.command = command;
        this.choose = choose;
    }

    int each(List<String> arguments, Step step) {
        Finder.Found found = command.options.find(arguments, command.terminal);
        status = found.problems().isEmpty() ? ExitStatus.CLEAN : ExitStatus.TROUBLE;
        List<String> files = choose.apply(found.games());
        return command.options.write(command.terminal, out -> {
            for (String path : files) {
                try {
                    status = Math.max(status, step.take(path, Sources.readGame(path), out));
                } catch (UserError error) {
                    fail(String.valueOf(error.getMessage()));
                }
            }
            return status;
        });
    }

    /** Prints a unified diff. The status says whether there is any change. */
    int diff(List<String> arguments, BinaryOperator<String> change) {
        return each(arguments, (path, file, out) -> {
            String after = change.apply(path, file.text());
            if (!after.equals(file.text()) && !file.encoding().equals(StandardCharsets.UTF_8)) {
                command.terminal.complain(path + ": warning: the diff is in UTF-8 and this file in " + file.encoding()
                        + ", so patch may refuse it; --fix does not");
            }
            // patch takes a name up to the first space, unless a tab ends it.
            String name = path.contains(" ") ? path + "\t" : path;
            List<String> before = lines(file.text());
            for (String line : after.equals(file.text())
                    ? List.<String>of()
                    : UnifiedDiffUtils.generateUnifiedDiff(
                            name, name, before, DiffUtils.diff(before, lines(after)), CONTEXT_LINES)) {
                boolean content = !line.startsWith("@@") && !line.equals("--- " + name) && !line.equals("+++ " + name);
                out.write(line.endsWith("\n") ? line : line + (content ? "\n\\ No newline at end of file\n" : "\n"));
            }
            return after.equals(file.text()) ? ExitStatus.CLEAN : ExitStatus.FINDINGS;
        });
    }

    /** Writes a file again in its own encoding, unless that would lose bytes which are not text in it. */
    static void replace(String path, Sources.Text file, String text) {
        if (file.text().indexOf('\uFFFD') >= 0) {
            throw new UserError(path + ": not changed, because some of it is not valid " + file.encoding());
        }
        Output.replace(path, text.getBytes(file.encoding()));
    }

    private static List<String> lines(String text) {
        return Pattern.compile("[^\n]*\n|[^\n]+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private void fail(String problem) {
        command.terminal.complain(problem);
        status = ExitStatus.TROUBLE;
    }
}
