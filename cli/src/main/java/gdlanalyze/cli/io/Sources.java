package gdlanalyze.cli.io;

import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Reads input files. */
public final class Sources {
    /** The name that stands for standard input. */
    public static final String STANDARD_INPUT = "-";

    private static final int MAX_GAME_BYTES = 32 << 20;

    private Sources() {}

    public static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException invalid) {
            throw new UserError(name + ": not a usable path: " + invalid.getReason());
        }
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

    /** The text of a file, with its byte order mark if it has one, and the encoding that gives the file's bytes back. */
    public record Text(String text, Charset encoding) {}

    public static Text readGame(String name) {
        return read(name, MAX_GAME_BYTES);
    }

    /** The name of the spec beside a game, whether or not there is one. */
    public static String specOf(String game) {
        return game.replaceFirst("(?<=[^/\\\\])\\.[^./\\\\]*$", "") + ".spec";
    }

    /** The text of a file in UTF-8 or UTF-16; anything else is taken as Latin-1. */
    public static String read(String name) {
        return read(name, Integer.MAX_VALUE - 16).text();
    }

    private static Text read(String name, int maxBytes) {
        byte[] bytes;
        // A file stream asks a pipe for its position unless it is buffered, and a channel's does so if it is.
        try (InputStream in = name.equals(STANDARD_INPUT)
                ? new BufferedInputStream(new FileInputStream(FileDescriptor.in))
                : Files.newInputStream(path(name))) {
            bytes = in.readNBytes(maxBytes + 1);
        } catch (IOException failure) {
            throw UserError.about(name, "read", failure);
        }
        if (bytes.length > maxBytes) {
            throw new UserError(name + ": larger than the limit of " + (maxBytes >> 20) + " MB");
        }
        return decode(bytes);
    }

    static Text decode(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
        // Without a mark, UTF-16 shows by the zero beside each of its first characters.
        boolean wide = bytes.length >= 4
                && (bytes[0] == 0) != (bytes[1] == 0)
                && (bytes[0] == 0) == (bytes[2] == 0)
                && (bytes[1] == 0) == (bytes[3] == 0);
        Charset encoding = mark == 0xFEFF || (wide && bytes[0] == 0)
                ? StandardCharsets.UTF_16BE
                : mark == 0xFFFE || wide ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8;
        String text = new String(bytes, encoding);
        boolean latin = encoding.equals(StandardCharsets.UTF_8)
                && text.indexOf('\uFFFD') >= 0
                && !text.startsWith("\uFEFF")
                && !Arrays.equals(text.getBytes(encoding), bytes);
        return latin
                ? new Text(new String(bytes, StandardCharsets.ISO_8859_1), StandardCharsets.ISO_8859_1)
                : new Text(text, encoding);
    }
}
