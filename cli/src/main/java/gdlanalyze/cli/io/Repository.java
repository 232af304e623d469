package gdlanalyze.cli.io;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** The root that CI services count paths from: the nearest folder above the working one with a {@code .git}, or else the working one. */
public record Repository(Path root) {
    public static Repository ofWorkingFolder() {
        Path here = real(Path.of(""));
        return new Repository(Stream.iterate(here, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .orElse(here));
    }

    /** The folder of a file. */
    public static Repository beside(String file) {
        return new Repository(
                real(requireNonNull(Sources.path(file).toAbsolutePath().getParent())));
    }

    /** A path from the root, with links resolved and with slashes. */
    public String relative(String path) {
        Path file = real(Sources.path(path));
        return (Objects.equals(file.getRoot(), root.getRoot()) ? root.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException absent) {
            return path.toAbsolutePath().normalize();
        }
    }
}
