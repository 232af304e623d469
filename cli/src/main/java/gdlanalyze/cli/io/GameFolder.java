package gdlanalyze.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A game as ggp.org keeps it: a {@code METADATA} file that names the rules, and a folder {@code vN} for each later version. */
public final class GameFolder {
    static final String METADATA = "METADATA";

    private final Path folder;
    private final List<Path> versions;

    GameFolder(Path folder) {
        this.folder = folder;
        this.versions = Stream.concat(
                        Sources.list(folder).stream()
                                .filter(entry -> number(entry) >= 0 && Files.isDirectory(entry))
                                .sorted(Comparator.comparingInt(entry -> -number(entry))),
                        Stream.of(folder))
                .toList();
    }

    static boolean hasMetadata(Path folder) {
        return Files.isRegularFile(folder.resolve(METADATA));
    }

    /** Where the rules of the versions before this file's would be, the latest first. */
    public static List<Path> earlierVersions(Path file) {
        Path version = file.toAbsolutePath().normalize().getParent();
        Path folder = version == null ? null : version.getParent();
        if (version == null || folder == null || number(version) < 0 || !hasMetadata(folder)) {
            return List.of();
        }
        GameFolder game = new GameFolder(folder);
        return game.versions.stream()
                .dropWhile(other -> !other.equals(version))
                .skip(1)
                .flatMap(earlier -> Stream.concat(
                                Stream.of(file.getFileName()), game.rulesheet(earlier).map(Sources::path).stream())
                        .map(earlier::resolve))
                .toList();
    }

    /** The folders of the versions, the newest first. Each inherits what it lacks from those after it. */
    List<Path> versions() {
        return versions;
    }

    /** The name of a version's rules, if some {@code METADATA} gives one. */
    Optional<String> rulesheet(Path version) {
        return versions.stream()
                .dropWhile(other -> !other.equals(version))
                .flatMap(one -> named(one.resolve(METADATA)).stream())
                .findFirst();
    }

    /** The newest version that has a file of this name. */
    Path newestWith(String name) {
        return versions.stream()
                .filter(version -> {
                    Path file =
                            version.resolve(Sources.path(name)).toAbsolutePath().normalize();
                    return file.startsWith(folder.toAbsolutePath().normalize())
                            && Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                            && !Files.isDirectory(file);
                })
                .findFirst()
                .orElseThrow(() -> new UserError(
                        folder.resolve(METADATA) + ": its rulesheet '" + name + "' is not in this folder"));
    }

    /** Other tools have files of this name too, so one that does not start as JSON does names nothing. */
    static boolean isJson(Path metadata) {
        return text(metadata).startsWith("{");
    }

    private static Optional<String> named(Path metadata) {
        if (!isJson(metadata)) {
            return Optional.empty();
        }
        try (JsonParser in = new JsonFactory().createParser(text(metadata))) {
            for (in.nextToken(); in.nextFieldName() != null; in.skipChildren()) {
                if (in.nextToken() == JsonToken.VALUE_STRING && in.currentName().equals("rulesheet")) {
                    return Optional.of(in.getText());
                }
            }
            return Optional.empty();
        } catch (IOException malformed) {
            int line = malformed instanceof JsonProcessingException known && known.getLocation() != null
                    ? known.getLocation().getLineNr()
                    : 1;
            throw new UserError(metadata + ": line " + line + ": not JSON");
        }
    }

    private static String text(Path metadata) {
        return Files.isRegularFile(metadata)
                ? Sources.read(metadata.toString()).replace("\uFEFF", "").strip()
                : "";
    }

    private static int number(Path version) {
        String name = String.valueOf(version.getFileName());
        return name.matches("v[0-9]{1,9}") ? Integer.parseInt(name.substring(1)) : -1;
    }
}
