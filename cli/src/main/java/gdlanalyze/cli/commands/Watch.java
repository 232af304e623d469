package gdlanalyze.cli.commands;

import gdlanalyze.cli.config.Configuration;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Runs a command again whenever a file that it may read has changed. It looks at the files, which works on every file system. */
record Watch(Terminal terminal, List<String> arguments, List<String> otherInputs) {
    private static final long LEAST_PAUSE_MILLIS = 250;
    // So that watching a large folder takes no more than a small part of one core.
    private static final int PAUSE_FACTOR = 10;

    private record Stamp(String file, long modified, long size) {}

    /** Goes on until the thread is interrupted, and gives the status of the last run. */
    int repeat(IntSupplier run) {
        int status = ExitStatus.CLEAN;
        List<Stamp> checked = List.of();
        try {
            for (boolean first = true; ; first = false) {
                long start = System.nanoTime();
                // Taken before the run, so that a change during it brings another.
                List<Stamp> now = stamps();
                long pause = Math.max(
                        LEAST_PAUSE_MILLIS,
                        PAUSE_FACTOR
                                * Duration.ofNanos(System.nanoTime() - start).toMillis());
                if (first || !now.equals(checked)) {
                    checked = now;
                    status = once(run);
                    terminal.complain("waiting for a change; Ctrl-C stops");
                }
                Thread.sleep(pause);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            return status;
        }
    }

    /** A mistake in the configuration can be mended while the watch goes on. */
    private int once(IntSupplier run) {
        try {
            return run.getAsInt();
        } catch (UserError error) {
            terminal.complain(UserError.describe(error));
            return ExitStatus.TROUBLE;
        }
    }

    /** A spec or a configuration that is not there yet has a stamp too. */
    private List<Stamp> stamps() {
        return Stream.concat(
                        otherInputs.stream(),
                        Finder.games(arguments).games().stream()
                                .flatMap(game -> Stream.concat(
                                        Stream.of(game, Sources.specOf(game)),
                                        Stream.iterate(
                                                        Repository.beside(game).root(),
                                                        Objects::nonNull,
                                                        Path::getParent)
                                                .map(folder -> folder.resolve(Configuration.NAME)
                                                        .toString()))))
                .distinct()
                .map(File::new)
                .map(file -> new Stamp(file.getPath(), file.lastModified(), file.length()))
                .toList();
    }
}
