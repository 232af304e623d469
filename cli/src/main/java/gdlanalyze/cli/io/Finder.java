package gdlanalyze.cli.io;

import gdlanalyze.datalog.gdl.read.Sheets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the games in a folder, by their extension and their content, and by the layout of the ggp.org repository. */
public final class Finder {
    private static final Set<String> USUAL = Set.of("kif", "gdl", "hrf");
    private static final Set<String> POSSIBLE = Set.of("", "pl", "lp", "lisp", "txt", "gdlii", "gdliii", "html", "htm");
    private static final int SNIFFED_BYTES = 1 << 20;

    /** A folder that could not be searched. The message names it. */
    public record Problem(String path, String message) {}

    /**
     * What a search gave.
     *
     * @param metadata the other files that were read to decide which games those are
     * @param passedOver the newest versions whose rules are not under the name that their game gives
     * @param warnings where the layout of a folder may not mean what its keeper thinks
     */
    public record Found(
            List<String> games,
            List<String> metadata,
            List<Problem> problems,
            List<Problem> passedOver,
            List<String> warnings) {}

    private final Found found =
            new Found(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    private Finder() {}

    /** Each file itself, and the games in and below each folder, sorted by name. A problem stops nothing else. */
    public static Found games(List<String> arguments) {
        Finder finder = new Finder();
        for (String argument : arguments) {
            finder.guarded(argument, () -> finder.take(argument, arguments));
        }
        return finder.found;
    }

    /** The games that a spec stands beside, so that naming it checks them. */
    public static List<String> gamesOfSpec(String spec) {
        Path file = Sources.path(spec);
        return !Files.isRegularFile(file)
                ? List.of()
                : Sources.list(Repository.beside(spec).root()).stream()
                        .map(entry -> file.resolveSibling(entry.getFileName()))
                        .filter(entry -> Sources.specOf(entry.toString()).equals(file.toString()) && isGame(entry))
                        .map(Path::toString)
                        .toList();
    }

    private void take(String argument, List<String> arguments) {
        if (!Files.isDirectory(Sources.path(argument))) {
            List<String> owners = argument.endsWith(".spec") ? gamesOfSpec(argument) : List.of();
            found.games()
                    .addAll(
                            owners.isEmpty()
                                    ? List.of(argument)
                                    : owners.stream()
                                            .filter(game -> !arguments.contains(game))
                                            .toList());
            return;
        }
        int before = found.games().size();
        search(Sources.path(argument));
        if (found.games().size() == before) {
            throw new UserError(argument + ": no game in this folder; its files usually end in .kif, .gdl or .hrf");
        }
    }

    private void guarded(String path, Runnable step) {
        try {
            step.run();
        } catch (UserError error) {
            found.problems().add(new Problem(path, String.valueOf(error.getMessage())));
        }
    }

    private void search(Path folder) {
        if (GameFolder.hasMetadata(folder) && takeCurrent(new GameFolder(folder))) {
            return;
        }
        for (Path entry : Sources.list(folder)) {
            if (Files.isDirectory(entry) && !Files.isSymbolicLink(entry)) {
                guarded(entry.toString(), () -> search(entry));
            } else if (isGame(entry)) {
                found.games().add(entry.toString());
            }
        }
    }

    /** Says whether the folder names its rules. */
    private boolean takeCurrent(GameFolder game) {
        List<Path> versions = game.versions();
        List<Path> metadata = versions.stream()
                .filter(GameFolder::hasMetadata)
                .map(version -> version.resolve(GameFolder.METADATA))
                .toList();
        metadata.forEach(file -> found.metadata().add(file.toString()));
        if (versions.stream().anyMatch(version -> firstGame(version).isPresent())) {
            metadata.stream()
                    .filter(file -> !GameFolder.isJson(file))
                    .forEach(file -> found.warnings()
                            .add(file + ": warning: not a JSON object, so it does not say which file holds the rules"));
        }
        Optional<String> name = game.rulesheet(versions.get(0));
        if (name.isEmpty()) {
            return false;
        }
        Path current = game.newestWith(name.get());
        Path rules = current.resolve(Sources.path(name.get())).normalize();
        found.games().add(rules.toString());
        versions.forEach(version -> Sources.list(version).stream()
                .filter(Finder::isGame)
                .forEach(file -> found.metadata().add(file.toString())));
        for (Path newer : versions.subList(0, versions.indexOf(current))) {
            firstGame(newer)
                    .ifPresent(other -> found.passedOver()
                            .add(new Problem(
                                    other.toString(),
                                    newer + ": warning: it has " + other.getFileName() + " but no " + name.get()
                                            + ", which METADATA names, so the older " + rules + " is taken")));
        }
        return true;
    }

    private static Optional<Path> firstGame(Path folder) {
        return Sources.list(folder).stream().filter(Finder::isGame).findFirst();
    }

    /** A file with a usual extension needs only a trace of a game, so that a broken one is reported and not passed over. */
    private static boolean isGame(Path file) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        boolean usual = USUAL.contains(extension);
        if (!(usual || POSSIBLE.contains(extension)) || !Files.isRegularFile(file)) {
            return usual && Files.isSymbolicLink(file) && !Files.isDirectory(file);
        }
        try (InputStream in = Files.newInputStream(file)) {
            String text = Sources.decode(in.readNBytes(SNIFFED_BYTES)).text();
            return usual
                    ? name.endsWith(".kif")
                            || Stream.of("role", "<=", ":-").anyMatch(text.toLowerCase(Locale.ROOT)::contains)
                    : !name.startsWith("readme")
                            && (!extension.startsWith("htm") || Sheets.isPage(text))
                            && Sheets.namesARole(text)
                            && Stream.of("legal", "terminal", "goal").allMatch(text.toLowerCase(Locale.ROOT)::contains);
        } catch (IOException unreadable) {
            return usual;
        }
    }
}
