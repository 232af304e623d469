package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.ProgressLine;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Analyses games side by side and reports them in order. One that fails does not stop the others. */
final class Batch {
    // What the limits of one analysis add up to.
    private static final long BYTES_PER_GAME = 1700L << 20;

    private final BaseCommand command;
    private final Terminal terminal;
    private final Options options;
    private final Job job;
    private int status = ExitStatus.CLEAN;

    /** Makes the report on one file. {@code analyse} starts the analysis of a text under that file's name. */
    @FunctionalInterface
    interface Job {
        GameReport run(String path, Function<String, Analysis> analyse);
    }

    Batch(BaseCommand command, Job job) {
        this.command = command;
        this.terminal = command.terminal;
        this.options = command.options;
        this.job = job;
    }

    /** Runs the job on the games that the arguments name, and gives the exit status. */
    int run(List<String> arguments) {
        return run(arguments, files -> files, Map.of());
    }

    /** {@code choose} picks from the games that were found. {@code also} names the files for further formats. */
    int run(List<String> arguments, UnaryOperator<List<String>> choose, Map<Options.Format, String> also) {
        Settings settings = options.settings(terminal::complain);
        Finder.Found found = options.find(arguments, terminal);
        command.otherInputs(found.games()).forEach(options.inputs::add);
        List<String> files = choose.apply(found.games());
        return Reports.write(options, terminal, also, reports -> {
            for (Finder.Problem problem : found.problems()) {
                fail(problem.path(), problem.message(), reports);
            }
            for (Finder.Problem version : found.passedOver()) {
                reports.addFailure(version.path(), version.message());
                status = Math.max(status, command.requiresProof() ? ExitStatus.FINDINGS : ExitStatus.CLEAN);
            }
            report(files, settings, reports);
            return status;
        });
    }

    private void report(List<String> files, Settings settings, ReportWriter writer) throws IOException {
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
            for (String file : files) {
                add(file, pending.remove(), writer, progress);
            }
            progress.set("");
            progress.whileHidden(writer::finish);
        }
    }

    private void add(String file, Future<GameReport> analysis, ReportWriter writer, ProgressLine progress)
            throws IOException {
        GameReport report;
        try {
            report = Workers.await(analysis);
        } catch (RuntimeException | VirtualMachineError failure) {
            String message = (failure instanceof UserError || failure instanceof Refusal ? "" : file + ": ")
                    + UserError.describe(failure);
            progress.complain(message);
            fail(file, message, writer);
            return;
        }
        progress.whileHidden(() -> writer.add(report));
        status = Math.max(status, command.fails(report) ? ExitStatus.FINDINGS : ExitStatus.CLEAN);
    }

    private void fail(String path, String message, ReportWriter writer) throws IOException {
        status = ExitStatus.TROUBLE;
        writer.addFailure(path, message);
    }
}
