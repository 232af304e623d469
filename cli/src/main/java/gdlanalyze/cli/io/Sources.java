package gdlanalyze.cli.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds and reads input files. */
public final class Sources {
    private static final List<String> GAME_EXTENSIONS = List.of(".kif", ".gdl");
    private static final int MAX_GAME_BYTES = 32 << 20;

    private Sources() {}

    public static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new UserError(name + ": not a usable path: " + invalid.getReason());
        }
    }

    /** The file itself, or the games in and below a folder, sorted by name. */
    public static List<String> games(String argument) {
        Path root = path(argument);
        if (!Files.isDirectory(root)) {
            return List.of(argument);
        }
        List<String> found = new ArrayList<>();
        collect(root, found);
        if (found.isEmpty()) {
            throw new UserError(argument + ": no " + String.join(" or ", GAME_EXTENSIONS) + " file in this folder");
        }
        return found;
    }

    /** What a folder holds, sorted by name, without hidden files. */
    public static List<Path> list(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw UserError.about(folder, "read this folder", failure);
        }
    }

    private static void collect(Path folder, List<String> found) {
        for (Path entry : list(folder)) {
            String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
            if (!Files.isDirectory(entry)) {
                if (GAME_EXTENSIONS.stream().anyMatch(name::endsWith)) {
                    found.add(entry.toString());
                }
            } else if (!Files.isSymbolicLink(entry)) {
                collect(entry, found);
            }
        }
    }

    public static String readGame(String name) {
        return read(name, MAX_GAME_BYTES);
    }

    /** The text of a file in UTF-8, or in UTF-16 with a byte order mark; anything else is taken as Latin-1. */
    public static String read(String name) {
        return read(name, Integer.MAX_VALUE - 16);
    }

    private static String read(String name, int maxBytes) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path(name))) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (IOException failure) {
            throw UserError.about(name, "read", failure);
        }
        if (bytes.length > maxBytes) {
            throw new UserError(name + ": larger than the limit of " + (maxBytes >> 20) + " MB");
        }
        int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        if (mark == 0xFEFF || mark == 0xFFFE) {
            return new String(bytes, StandardCharsets.UTF_16);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : new String(bytes, StandardCharsets.ISO_8859_1);
    }
}
