package gdlanalyze.cli.io;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/** Where a result goes: standard output, or a file that appears whole or not at all. */
public final class Output {
    /** Writes a result, and gives an exit status. */
    @FunctionalInterface
    public interface Content<T> {
        int writeTo(T out) throws IOException;
    }

    private Output() {}

    public static int write(Optional<String> file, OutputStream standard, Content<OutputStream> content) {
        try {
            if (file.isPresent()) {
                return toFile(Sources.path(file.get()), content);
            }
            int status = content.writeTo(standard);
            standard.flush();
            return status;
        } catch (IOException failure) {
            throw UserError.about(file.orElse("standard output"), "write", failure);
        }
    }

    /** Replaces a file, whole or not at all. */
    public static void replace(String file, byte[] bytes) {
        write(Optional.of(file), OutputStream.nullOutputStream(), out -> {
            out.write(bytes);
            return 0;
        });
    }

    private static int toFile(Path given, Content<OutputStream> content) throws IOException {
        if (Files.exists(given) && !Files.isRegularFile(given)) {
            // A device or a pipe cannot be replaced.
            return writeDirectly(given, content);
        }
        Path target = Files.exists(given) ? given.toRealPath() : given;
        Path draft = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid() + "-"
                        + Integer.toHexString(System.identityHashCode(Thread.currentThread())) + ".tmp");
        draft.toFile().deleteOnExit();
        try {
            int status = writeDirectly(draft, content);
            if (Files.size(draft) > 0 || status == 0) {
                if (Files.exists(target)
                        && target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            }
            return status;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static int writeDirectly(Path file, Content<OutputStream> content) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            return content.writeTo(out);
        }
    }
}
