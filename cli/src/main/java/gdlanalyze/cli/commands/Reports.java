package gdlanalyze.cli.commands;

import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.Inputs;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.ReportWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Sends the reports of one run to each format that the user asked for. */
final class Reports implements ReportWriter {
    /** A format, and where it goes. */
    private record Destination(Options.Format format, Writer out, boolean colour, boolean verbose) {}

    private final List<Destination> waiting;
    private final List<ReportWriter> writers = new ArrayList<>();
    private final List<Finder.Problem> failures = new ArrayList<>();

    private Reports(List<Destination> destinations) {
        this.waiting = new ArrayList<>(destinations);
    }

    /** Opens {@code --format}'s output and the files of {@code also}, and gives the exit status of {@code content}. */
    static int write(
            Options options,
            Terminal terminal,
            Map<Options.Format, String> also,
            Output.Content<ReportWriter> content) {
        List<String> taken = new ArrayList<>(Stream.ofNullable(options.output).toList());
        for (String file : also.values()) {
            options.inputs.requireOther(file);
            if (taken.stream().anyMatch(other -> Inputs.isSame(Sources.path(other), Sources.path(file)))) {
                throw new UserError(file + ": two reports cannot go to one file");
            }
            taken.add(file);
        }
        return options.write(
                terminal,
                out -> open(
                        List.of(new Destination(options.format, out, options.colour(terminal), options.verbose)),
                        List.copyOf(also.entrySet()),
                        content));
    }

    private static int open(
            List<Destination> opened,
            List<Map.Entry<Options.Format, String>> files,
            Output.Content<ReportWriter> content)
            throws IOException {
        if (files.isEmpty()) {
            return content.writeTo(new Reports(opened));
        }
        return Output.write(
                Optional.of(files.get(0).getValue()),
                OutputStream.nullOutputStream(),
                Output.asText(out -> open(
                        Stream.concat(
                                        opened.stream(),
                                        Stream.of(new Destination(
                                                files.get(0).getKey(),
                                                out,
                                                false,
                                                opened.get(0).verbose())))
                                .toList(),
                        files.subList(1, files.size()),
                        content)));
    }

    @Override
    public void add(GameReport game) throws IOException {
        begin(format -> true);
        for (ReportWriter writer : writers) {
            writer.add(game);
        }
    }

    @Override
    public void addFailure(String path, String message) {
        failures.add(new Finder.Problem(path, message));
    }

    /** A run in which nothing could be read writes only the formats for CI, so that it replaces no other report. */
    @Override
    public void finish() throws IOException {
        begin(format -> failures.isEmpty() || format.isForCi());
        for (ReportWriter writer : writers) {
            for (Finder.Problem failure : failures) {
                writer.addFailure(failure.path(), failure.message());
            }
            writer.finish();
        }
    }

    private void begin(Predicate<Options.Format> wanted) throws IOException {
        for (Destination destination : waiting) {
            if (wanted.test(destination.format())) {
                writers.add(
                        destination.format().writer(destination.out(), destination.colour(), destination.verbose()));
            }
        }
        waiting.clear();
    }
}
