package gdlanalyze.samples;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The sample games and programs, for tests. */
public final class Samples {
    public static final List<String> SOUND_GAMES =
            List.of("tictactoe.kif", "jugs.kif", "penalties.kif", "heaps.kif", "lamps.kif", "climbers.hrf");
    public static final List<String> FLAWED_GAMES = List.of("deadlock.kif", "endless.kif", "goals.kif", "deadcode.kif");

    private Samples() {}

    public static List<String> games() {
        return Stream.concat(SOUND_GAMES.stream(), FLAWED_GAMES.stream()).toList();
    }

    /** Whether a program that a test compares with is on the PATH. */
    public static boolean isInstalled(String program) {
        return onPath(program).isPresent();
    }

    public static Optional<Path> onPath(String program) {
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.of(path.split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
    }

    public static String read(String name) {
        try (InputStream in = requireNonNull(Samples.class.getResourceAsStream("/samples/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
