package gdlanalyze.cli.play;

import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.budget.LimitReached;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.TerminalBuilder;

/** Reads the commands of {@code play}: from a person, with history and completion, or from a pipe. */
public record Prompt(PlayLoop loop, Terminal terminal, PrintWriter out) {
    /** Reads to the end. Says whether all went well, which for a person it always does; a pipe stops at its first mistake. */
    public boolean run() throws IOException {
        return terminal.interactive()
                ? converse()
                : readAll(new BufferedReader(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8)));
    }

    private boolean converse() throws IOException {
        try (org.jline.terminal.Terminal console =
                TerminalBuilder.builder().system(true).dumb(true).build()) {
            // A move has spaces and brackets, so the whole line is one word.
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(console)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .parser((line, cursor, context) -> new WholeLine(line, cursor))
                    .completer((unused, line, candidates) ->
                            loop.completions().forEach(text -> candidates.add(new Candidate(Terminal.printable(text)))))
                    .build();
            out.println("Type a move or its number. Tab completes, and 'help' lists the commands.");
            while (true) {
                out.flush();
                try {
                    if (execute(reader.readLine(Terminal.printable(loop.prompt())), "") == Outcome.QUIT) {
                        return true;
                    }
                } catch (UserInterruptException cleared) {
                    out.println("'quit' leaves.");
                } catch (EndOfFileException end) {
                    return true;
                }
            }
        }
    }

    private boolean readAll(BufferedReader in) throws IOException {
        int number = 0;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String command = line.replace("\uFEFF", "");
            out.println(Terminal.printable(loop.prompt() + command));
            Outcome outcome = execute(command, "line " + ++number + ": ");
            if (outcome != Outcome.DONE) {
                return outcome == Outcome.QUIT;
            }
        }
        return true;
    }

    private enum Outcome {
        DONE,
        QUIT,
        FAILED
    }

    private Outcome execute(String line, String where) {
        try {
            return line.isBlank() || loop.execute(line) ? Outcome.DONE : Outcome.QUIT;
        } catch (UserError | Refusal | IllegalPlay | IllegalArgumentException | LimitReached mistake) {
            out.flush();
            terminal.complain(where
                    + (mistake instanceof LimitReached limit
                            ? "stopped because " + limit.stop()
                            : mistake.getMessage()));
            return Outcome.FAILED;
        } finally {
            out.flush();
        }
    }

    private record WholeLine(String line, int cursor) implements CompletingParsedLine {
        @Override
        public String word() {
            return line;
        }

        @Override
        public int wordCursor() {
            return cursor;
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(line);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return cursor;
        }

        @Override
        public int rawWordLength() {
            return line.length();
        }
    }
}
