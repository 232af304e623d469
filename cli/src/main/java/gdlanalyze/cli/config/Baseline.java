package gdlanalyze.cli.config;

import gdlanalyze.analyses.facade.GameReport;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.json.BaselineFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The findings that a repository has accepted, in a file whose paths are counted from its own folder. Threads may share it. */
public final class Baseline {
    private final String file;
    private final Repository root;
    private final SortedMap<String, SortedSet<String>> accepted;

    private Baseline(String file, SortedMap<String, SortedSet<String>> accepted) {
        this.file = file;
        this.root = Repository.beside(file);
        this.accepted = accepted;
    }

    public static Baseline read(String file) {
        try {
            return new Baseline(file, BaselineFile.parse(Sources.read(file)));
        } catch (IllegalArgumentException bad) {
            throw new UserError(file + ": " + bad.getMessage());
        }
    }

    /** One to be written. The entries of games that this run does not look at stay, and a file that is no baseline is not replaced. */
    public static Baseline toUpdate(String file) {
        return Files.exists(Sources.path(file)) ? read(file) : new Baseline(file, new TreeMap<>());
    }

    /** Accepts the findings of this game. Only a run that applied every lint rule may drop the earlier ones. */
    public synchronized void accept(GameReport game, boolean complete) {
        SortedSet<String> known = accepted.computeIfAbsent(root.relative(game.path()), unused -> new TreeSet<>());
        if (complete) {
            known.clear();
        }
        known.addAll(entries(game));
        accepted.values().removeIf(Set::isEmpty);
    }

    public synchronized GameReport withoutAccepted(GameReport game) {
        Set<String> known = accepted.getOrDefault(root.relative(game.path()), new TreeSet<>());
        List<String> entries = entries(game);
        return game.withFindings(IntStream.range(0, entries.size())
                .filter(i -> !known.contains(entries.get(i)))
                .mapToObj(game.findings()::get)
                .toList());
    }

    /** Writes the file, and gives the number of findings in it. */
    public synchronized int save() {
        Output.replace(file, BaselineFile.write(accepted).getBytes(StandardCharsets.UTF_8));
        return accepted.values().stream().mapToInt(Set::size).sum();
    }

    private static List<String> entries(GameReport game) {
        List<String> prints = Fingerprints.of(game);
        return IntStream.range(0, prints.size())
                .mapToObj(i -> game.findings().get(i).check().id() + " " + prints.get(i))
                .toList();
    }
}
