package gdlanalyze.cli.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import gdlanalyze.datalog.gdl.read.Sheets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the games in a folder, by their extension and their content, and by the layout of the ggp.org repository. */
public final class Finder {
    private static final Set<String> USUAL = Set.of("kif", "gdl", "hrf");
    private static final Set<String> POSSIBLE = Set.of("", "pl", "lp", "lisp", "txt", "gdlii", "gdliii");
    private static final int SNIFFED_BYTES = 1 << 20;
    private static final String METADATA = "METADATA";

    private final List<String> found = new ArrayList<>();
    private final Consumer<String> problems;

    private Finder(Consumer<String> problems) {
        this.problems = problems;
    }

    /** Each file itself, and the games in and below each folder, sorted by name. What cannot be searched is a problem, and stops nothing else. */
    public static List<String> games(List<String> arguments, Consumer<String> problems) {
        Finder finder = new Finder(problems);
        for (String argument : arguments) {
            int before = finder.found.size();
            finder.guarded(() -> {
                if (!Files.isDirectory(Sources.path(argument))) {
                    finder.found.add(argument);
                    return;
                }
                finder.search(Sources.path(argument));
                if (finder.found.size() == before) {
                    throw new UserError(
                            argument + ": no game in this folder; its files usually end in .kif, .gdl or .hrf");
                }
            });
        }
        return finder.found;
    }

    private void guarded(Runnable step) {
        try {
            step.run();
        } catch (UserError error) {
            problems.accept(String.valueOf(error.getMessage()));
        }
    }

    private void search(Path folder) {
        List<Path> entries = Sources.list(folder);
        // The newest version comes first. Each inherits what it lacks from those before it.
        List<Path> versions = Stream.concat(
                        entries.stream()
                                .filter(entry -> entry.getFileName().toString().matches("v[0-9]{1,9}")
                                        && Files.isDirectory(entry))
                                .sorted(Comparator.comparingInt(entry -> -Integer.parseInt(
                                        entry.getFileName().toString().substring(1)))),
                        Stream.of(folder))
                .toList();
        Optional<String> sheet = Files.isRegularFile(folder.resolve(METADATA))
                ? versions.stream()
                        .flatMap(version -> rulesheet(version.resolve(METADATA)).stream())
                        .findFirst()
                : Optional.empty();
        if (sheet.isPresent()) {
            found.add(versions.stream()
                    .map(version -> version.resolve(Sources.path(sheet.get())).normalize())
                    .filter(file -> file.toAbsolutePath()
                                    .startsWith(folder.toAbsolutePath().normalize())
                            && Files.isRegularFile(file))
                    .findFirst()
                    .orElseThrow(() -> new UserError(
                            folder.resolve(METADATA) + ": its rulesheet '" + sheet.get() + "' is not in this folder"))
                    .toString());
            return;
        }
        for (Path entry : entries) {
            if (Files.isDirectory(entry) && !Files.isSymbolicLink(entry)) {
                guarded(() -> search(entry));
            } else if (!Files.isDirectory(entry) && isGame(entry)) {
                found.add(entry.toString());
            }
        }
    }

    /** Other tools have files of this name too, so one that does not look like JSON is passed over. */
    private static Optional<String> rulesheet(Path metadata) {
        String text = Files.isRegularFile(metadata)
                ? Sources.read(metadata.toString()).replace("\uFEFF", "").strip()
                : "";
        try (JsonParser in = new JsonFactory().createParser(text)) {
            for (boolean object = text.startsWith("{") && in.nextToken() != null;
                    object && in.nextFieldName() != null;
                    in.skipChildren()) {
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

    /** A file with a usual extension needs only a trace of a game, so that a broken one is reported and not passed over. */
    private static boolean isGame(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        boolean usual = USUAL.contains(extension);
        if (!(usual || POSSIBLE.contains(extension)) || !Files.isRegularFile(file)) {
            return usual && Files.isSymbolicLink(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = Sources.decode(in.readNBytes(SNIFFED_BYTES)).text();
            return usual
                    ? name.endsWith(".kif")
                            || Stream.of("role", "<=", ":-").anyMatch(text.toLowerCase(Locale.ROOT)::contains)
                    : !name.startsWith("readme")
                            && Sheets.namesARole(text)
                            && Stream.of("legal", "terminal", "goal").allMatch(text.toLowerCase(Locale.ROOT)::contains);
        } catch (IOException unreadable) {
            return usual;
        }
    }
}
