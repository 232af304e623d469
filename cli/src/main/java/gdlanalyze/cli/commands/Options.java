package gdlanalyze.cli.commands;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.facade.Settings;
import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Sources;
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
import gdlanalyze.reports.text.TextReport;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command shares. */
final class Options {
    /** The forms of a report. */
    enum Format {
        TEXT,
        JSON,
        HTML,
        SARIF,
        GITHUB,
        GITLAB,
        JUNIT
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

    @Option(
            names = "--format",
            paramLabel = "FORM",
            description = "text (the default), json, html, sarif, github, gitlab or junit.")
    Format format = Format.TEXT;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write to FILE instead of standard output.")
    @Nullable
    String output;

    @Option(names = "--jobs", paramLabel = "N", description = "Threads to use. Default: one for each core.")
    int jobs = Runtime.getRuntime().availableProcessors();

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

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    Settings settings(Consumer<String> progress) {
        if (jobs < 1 || jobs > 1024) {
            throw new UserError("--jobs must be from 1 to 1024");
        }
        if (!(effort > 0) || (timeLimit != null && !(timeLimit > 0))) {
            throw new UserError((effort > 0 ? "--time-limit" : "--effort") + " must be more than 0");
        }
        Optional<Duration> time = Optional.ofNullable(timeLimit)
                .map(seconds -> Duration.ofNanos((long) (Math.min(seconds, MAX_SECONDS) * 1e9)));
        return new Settings(
                seed, effort, time, engine(Settings.MAX_RELATION_BYTES, progress), Optional.ofNullable(dialect));
    }

    /** The chosen engine. {@code progress} hears when Soufflé has to compile. */
    Engine engine(long maxBytes, Consumer<String> progress) {
        return engine == EngineName.EMBEDDED
                ? new EmbeddedEngine(maxBytes)
                : new SouffleEngine(Toolchain.find(System.getenv()), progress);
    }

    /** Writes a result where the user asked for it, but never over one of the inputs. */
    int writeBytes(Terminal terminal, List<String> inputs, Output.Content<OutputStream> content) {
        for (String input : output == null ? List.<String>of() : inputs) {
            if (isOutput(input)) {
                throw new UserError(output + ": refusing to write the report over an input file");
            }
        }
        return Output.write(Optional.ofNullable(output), terminal.out(), content);
    }

    int write(Terminal terminal, List<String> inputs, Output.Content<Writer> content) {
        return writeBytes(terminal, inputs, bytes -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            int status = content.writeTo(text);
            text.flush();
            return status;
        });
    }

    /** For a command whose result is no report on games. */
    boolean wantsJson() {
        if (format != Format.TEXT && format != Format.JSON) {
            throw new UserError("this command has only the formats text and json");
        }
        return format == Format.JSON;
    }

    ReportWriter writer(Terminal terminal, Writer out) throws IOException {
        return switch (format) {
            case TEXT -> new TextReport(out, colour(terminal));
            case JSON -> new JsonReport(out);
            case HTML -> new HtmlReport(out);
            case SARIF -> new Sarif(out, Build.version(), Repository.ofWorkingFolder()::relative);
            case GITHUB -> new GitHub(out, Repository.ofWorkingFolder()::relative);
            case GITLAB -> new GitLab(out, Repository.ofWorkingFolder()::relative);
            case JUNIT -> new JUnitXml(out);
        };
    }

    boolean colour(Terminal terminal) {
        return terminal.colour() && output == null;
    }

    private boolean isOutput(String input) {
        try {
            return Files.isSameFile(Sources.path(input), Sources.path(requireNonNull(output)));
        } catch (IOException absent) {
            return false;
        }
    }
}
