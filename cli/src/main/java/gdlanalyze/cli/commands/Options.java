package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.Inputs;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.souffle.SouffleEngine;
import gdlanalyze.datalog.souffle.Toolchain;
import gdlanalyze.reports.api.ReportWriter;
import gdlanalyze.reports.ci.GitHub;
import gdlanalyze.reports.ci.JUnitXml;
import gdlanalyze.reports.html.HtmlReport;
import gdlanalyze.reports.json.GitLab;
import gdlanalyze.reports.json.JsonReport;
import gdlanalyze.reports.json.Sarif;
import gdlanalyze.reports.text.MarkdownReport;
import gdlanalyze.reports.text.TextReport;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command shares. */
final class Options {
    /** The forms of a report. */
    enum Format {
        TEXT,
        JSON,
        HTML,
        MARKDOWN,
        SARIF,
        GITHUB,
        GITLAB,
        JUNIT;

        /** Whether a CI service reads it, which must be told even of a run in which nothing could be analysed. */
        boolean isForCi() {
            return compareTo(MARKDOWN) >= 0;
        }

        ReportWriter writer(Writer out, boolean colour, boolean verbose) throws IOException {
            return switch (this) {
                case TEXT -> new TextReport(out, colour, verbose);
                case JSON -> new JsonReport(out);
                case HTML -> new HtmlReport(out);
                case MARKDOWN -> new MarkdownReport(out);
                case SARIF -> new Sarif(out, Build.version(), Repository.ofWorkingFolder()::relative);
                case GITHUB -> new GitHub(out, Repository.ofWorkingFolder()::relative);
                case GITLAB -> new GitLab(out, Repository.ofWorkingFolder()::relative);
                case JUNIT -> new JUnitXml(out);
            };
        }
    }

    /** The Datalog engines. */
    enum EngineName {
        EMBEDDED,
        SOUFFLE
    }

    /** The findings that give exit status 1. */
    enum Threshold {
        ERROR,
        WARNING,
        NOTE,
        NEVER;

        boolean isMetBy(Severity severity) {
            return this != NEVER && severity.isAtLeast(Severity.valueOf(name()));
        }
    }

    private static final double MAX_SECONDS = 1e8;
    private static final long BYTES_PER_THREAD = 128L << 20;

    final Inputs inputs = new Inputs();

    @Option(
            names = "--format",
            paramLabel = "FORM",
            description = "text (the default), json, html, markdown, sarif, github, gitlab or junit.")
    Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE instead of standard output.")
    @Nullable
    String output;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Threads to use. Default: one for each core, as far as memory allows.")
    int jobs = (int) Math.max(
            1,
            Math.min(
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.getRuntime().maxMemory() / BYTES_PER_THREAD));

    @Option(names = "--seed", paramLabel = "N", description = "Seed of all random play. Default: 1.")
    long seed = 1;

    @Option(names = "--engine", paramLabel = "embedded|souffle", description = "The Datalog engine. Default: embedded.")
    EngineName engine = EngineName.EMBEDDED;

    @Option(
            names = "--dialect",
            paramLabel = "kif|infix|epilog",
            description = "The notation of the rules. Default: by their content.")
    @Nullable
    Dialect dialect;

    @Option(names = "--effort", paramLabel = "N", description = "Scales the work that each game gets. Default: 1.")
    double effort = 1;

    @Option(
            names = "--time-limit",
            paramLabel = "SECONDS",
            description = "Give each game this much time instead of fixed work.")
    @Nullable
    Double timeLimit;

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning|note|never",
            description = "The mildest finding that gives exit status 1. Default: error.")
    Threshold failOn = Threshold.ERROR;

    @Option(names = "--verbose", description = "In text, also say by which method each verdict was reached.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    Settings settings(Consumer<String> progress) {
        requireJobs(jobs);
        requireEffort(effort);
        Optional<Duration> time = Optional.ofNullable(timeLimit).map(seconds -> duration("--time-limit", seconds));
        return new Settings(
                seed, effort, time, engine(Settings.MAX_RELATION_BYTES, progress), Optional.ofNullable(dialect));
    }

    static void requireEffort(double effort) {
        if (!(effort > 0)) {
            throw new UserError("--effort must be more than 0");
        }
    }

    static void requireJobs(int jobs) {
        if (jobs < 1 || jobs > 1024) {
            throw new UserError("--jobs must be from 1 to 1024");
        }
    }

    static Duration duration(String option, double seconds) {
        if (!(seconds > 0)) {
            throw new UserError(option + " must be more than 0");
        }
        return Duration.ofNanos((long) (Math.min(seconds, MAX_SECONDS) * 1e9));
    }

    /** The chosen engine. {@code progress} hears when Soufflé has to compile. */
    Engine engine(long maxBytes, Consumer<String> progress) {
        return engine == EngineName.EMBEDDED
                ? new EmbeddedEngine(maxBytes)
                : new SouffleEngine(Toolchain.find(System.getenv()), progress);
    }

    /** Writes a result where the user asked for it, but never over one of the inputs. */
    int writeBytes(Terminal terminal, Output.Content<OutputStream> content) {
        Optional.ofNullable(output).ifPresent(inputs::requireOther);
        return Output.write(Optional.ofNullable(output), terminal.out(), content);
    }

    int write(Terminal terminal, Output.Content<Writer> content) {
        return writeBytes(terminal, Output.asText(content));
    }

    /** For a command whose result is no report on games. */
    boolean wantsJson() {
        if (format != Format.TEXT && format != Format.JSON) {
            throw new UserError("this command has only the formats text and json");
        }
        return format == Format.JSON;
    }

    boolean colour(Terminal terminal) {
        return terminal.colour() && output == null;
    }

    /** Finds the games that the arguments name, and passes on any warnings about them. */
    Finder.Found find(List<String> arguments, Terminal terminal) {
        Finder.Found found = Finder.games(arguments);
        Stream.concat(found.games().stream(), found.metadata().stream()).forEach(inputs::add);
        found.warnings().forEach(terminal::complain);
        Stream.concat(found.passedOver().stream(), found.problems().stream())
                .forEach(problem -> terminal.complain(problem.message()));
        return found;
    }
}
