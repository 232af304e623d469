package gdlanalyze.cli.io;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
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
                return toFile(Sources.path(file.get()), false, content);
            }
            int status = content.writeTo(standard);
            standard.flush();
            return status;
        } catch (IOException failure) {
            throw UserError.about(file.orElse("standard output"), "write", failure);
        }
    }

    /** The same content as UTF-8. */
    public static Content<OutputStream> asText(Content<Writer> content) {
        return bytes -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            int status = content.writeTo(text);
            text.flush();
            return status;
        };
    }

    /** Changes the content of a file, whole or not at all, and nothing else about it. What would change more is refused. */
    public static void replace(String file, byte[] bytes) {
        try {
            Path path = Sources.path(file);
            if (Files.isRegularFile(path)) {
                requireReplaceable(path);
            }
            toFile(path, true, out -> {
                out.write(bytes);
                return 0;
            });
        } catch (IOException failure) {
            throw UserError.about(file, "write", failure);
        }
    }

    private static void requireReplaceable(Path file) throws IOException {
        boolean unix = isUnix(file);
        // The superuser may write to any file, so the permissions are asked too.
        if (!Files.isWritable(file)
                || (unix
                        && Collections.disjoint(
                                Files.getPosixFilePermissions(file), PosixFilePermissions.fromString("-w--w--w-")))) {
            throw new IOException("it is read-only");
        }
        if (unix && (int) Files.getAttribute(file, "unix:nlink") > 1) {
            throw new IOException("it has other hard links, which a new file would not keep");
        }
    }

    private static boolean isUnix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix");
    }

    /** Only the superuser can give a file away, so for others a new owner is an error if it {@code matters}. */
    private static void copyAccess(Path from, Path to, boolean matters) throws IOException {
        try {
            for (String id : List.of("unix:uid", "unix:gid")) {
                if (!Files.getAttribute(from, id).equals(Files.getAttribute(to, id))) {
                    Files.setAttribute(to, id, Files.getAttribute(from, id));
                }
            }
        } catch (IOException denied) {
            if (matters) {
                throw new IOException("a new file could not keep its owner and group", denied);
            }
        }
        Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    }

    private static int toFile(Path given, boolean keepOwner, Content<OutputStream> content) throws IOException {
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
                if (Files.exists(target) && isUnix(target)) {
                    copyAccess(target, draft, keepOwner);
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
