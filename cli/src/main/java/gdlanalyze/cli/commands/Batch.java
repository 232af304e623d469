package gdlanalyze.cli.commands;

import gdlanalyze.analyses.facade.Analysis;
import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.analyses.facade.Settings;
import gdlanalyze.analyses.work.Workers;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.ProgressLine;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Analyses games side by side and reports them in order. One that fails does not stop the others. */
final class Batch {
    // What the limits of one analysis add up to.
    private static final long BYTES_PER_GAME = 1700L << 20;

    private final Terminal terminal;
    private final Options options;
    private final Job job;
    private int status = ExitStatus.CLEAN;

    /** Makes the report on one file. {@code analyse} starts the analysis of a text under that file's name. */
    @FunctionalInterface
    interface Job {
        GameReport run(String path, Function<String, Analysis> analyse);
    }

    Batch(Terminal terminal, Options options, Job job) {
        this.terminal = terminal;
        this.options = options;
        this.job = job;
    }

    /** Runs the job on the games that the arguments name, and gives the exit status. */
    int run(List<String> arguments, List<String> otherInputs) {
        return run(arguments, files -> files, otherInputs);
    }

    /** {@code choose} picks from the games that were found. */
    int run(List<String> arguments, UnaryOperator<List<String>> choose, List<String> otherInputs) {
        Settings settings = options.settings(terminal::complain);
        List<String> found = Finder.games(arguments, problem -> {
            terminal.complain(problem);
            status = ExitStatus.TROUBLE;
        });
        List<String> files = choose.apply(found);
        return options.write(
                terminal,
                Stream.concat(found.stream(), otherInputs.stream()).toList(),
                out -> report(files, settings, out));
    }

    private int report(List<String> files, Settings settings, Writer out) throws IOException {
        // With a clock, each game has the machine to itself, so that its result does not depend on its neighbours.
        long fit = settings.timeLimit().isPresent() ? 1 : Runtime.getRuntime().maxMemory() / BYTES_PER_GAME;
        int together = (int) Math.max(1, Math.min(fit, Math.min(options.jobs, files.size())));
        try (Workers games = new Workers(together);
                Workers inner = new Workers(together == options.jobs ? 1 : options.jobs);
                ProgressLine progress = new ProgressLine(terminal)) {
            Deque<Future<GameReport>> pending = new ArrayDeque<>();
            for (String file : files) {
                String label =
                        (files.size() > 1 ? "[" + (pending.size() + 1) + "/" + files.size() + "] " : "") + file + ": ";
                pending.add(games.submit(() -> job.run(
                        file,
                        text -> new Analysis(file, text, settings, inner, stage -> progress.set(label + stage)))));
            }
            ReportWriter writer = files.isEmpty() && status == ExitStatus.CLEAN ? options.writer(terminal, out) : null;
            for (String file : files) {
                Optional<GameReport> report = await(file, pending.remove(), progress);
                if (report.isPresent()) {
                    // Made late, so that a run in which nothing could be read does not replace an earlier report.
                    writer = writer == null ? options.writer(terminal, out) : writer;
                    add(writer, report.get(), progress);
                }
            }
            if (writer != null) {
                progress.set("");
                progress.whileHidden(writer::finish);
            }
        }
        return status;
    }

    private void add(ReportWriter writer, GameReport report, ProgressLine progress) throws IOException {
        boolean fails = report.findings().stream()
                .anyMatch(finding -> options.failOn.isMetBy(finding.diagnostic().severity()));
        progress.whileHidden(() -> writer.add(report));
        status = Math.max(status, fails ? ExitStatus.FINDINGS : ExitStatus.CLEAN);
    }

    private Optional<GameReport> await(String file, Future<GameReport> analysis, ProgressLine progress) {
        try {
            return Optional.of(Workers.await(analysis));
        } catch (UserError error) {
            progress.complain(String.valueOf(error.getMessage()));
        } catch (RuntimeException | VirtualMachineError failure) {
            progress.complain(file + ": " + ExitStatus.describe(failure));
        }
        status = ExitStatus.TROUBLE;
        return Optional.empty();
    }
}
