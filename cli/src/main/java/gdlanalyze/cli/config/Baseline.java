package gdlanalyze.cli.config;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.GameFolder;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.reports.api.Fingerprints;
import gdlanalyze.reports.json.BaselineFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The findings that a repository has accepted, in a file whose paths are counted from its own folder. Threads may share it. */
public final class Baseline {
    private final String file;
    private final Repository root;
    private final SortedMap<String, List<BaselineFile.Entry>> accepted;

    private Baseline(String file, SortedMap<String, List<BaselineFile.Entry>> accepted) {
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
        Map<String, BaselineFile.Entry> entries = new HashMap<>();
        Stream.concat(complete ? Stream.empty() : acceptedFor(game).stream(), entries(game).stream())
                .forEach(entry -> entries.put(entry.key(), entry));
        String path = root.relative(game.path());
        // An empty list keeps a version from inheriting what it has repaired.
        if (entries.isEmpty() && inherited(game).isEmpty()) {
            accepted.remove(path);
        } else {
            accepted.put(path, List.copyOf(entries.values()));
        }
    }

    public synchronized GameReport withoutAccepted(GameReport game) {
        Set<String> known =
                acceptedFor(game).stream().map(BaselineFile.Entry::key).collect(Collectors.toSet());
        List<BaselineFile.Entry> entries = entries(game);
        return game.withFindings(IntStream.range(0, entries.size())
                .filter(i -> !known.contains(entries.get(i).key()))
                .mapToObj(game.findings()::get)
                .toList());
    }

    /** Writes the file, and gives the number of findings in it. */
    public synchronized int save() {
        Output.replace(file, BaselineFile.write(accepted).getBytes(StandardCharsets.UTF_8));
        return accepted.values().stream().mapToInt(List::size).sum();
    }

    private List<BaselineFile.Entry> acceptedFor(GameReport game) {
        List<BaselineFile.Entry> own = accepted.get(root.relative(game.path()));
        return own == null ? inherited(game) : own;
    }

    /** What was accepted for the latest of the game's earlier versions. */
    private List<BaselineFile.Entry> inherited(GameReport game) {
        return GameFolder.earlierVersions(Sources.path(game.path())).stream()
                .flatMap(earlier -> Stream.ofNullable(accepted.get(root.relative(earlier.toString()))))
                .findFirst()
                .orElse(List.of());
    }

    private static List<BaselineFile.Entry> entries(GameReport game) {
        Iterator<String> fingerprints = Fingerprints.of(game).iterator();
        List<BaselineFile.Entry> entries = new ArrayList<>();
        for (Finding finding : game.findings()) {
            Diagnostic diagnostic = finding.diagnostic();
            entries.add(new BaselineFile.Entry(
                    finding.check().id(),
                    fingerprints.next(),
                    OptionalInt.of(game.place(finding).span().line()),
                    Optional.of(diagnostic.message())));
        }
        return entries;
    }
}
