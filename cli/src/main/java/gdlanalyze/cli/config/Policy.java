package gdlanalyze.cli.config;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Severity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Which findings count for which game: the nearest configuration file, and over that the command line. Threads may share it. */
public final class Policy {
    private final Function<String, Configuration> configuration;
    private final Optional<Set<Check>> select;
    private final Set<Check> ignore;
    private final Map<Path, Configuration> byFolder = new HashMap<>();

    /** With {@code search}, and no file given, each game has the nearest file above it. */
    public Policy(Optional<String> file, boolean search, Optional<Set<Check>> select, Set<Check> ignore) {
        Optional<Configuration> given = file.map(Configuration::read);
        this.configuration = path ->
                given.orElseGet(() -> search ? nearest(Repository.beside(path).root()) : Configuration.NONE);
        this.select = select;
        this.ignore = ignore;
    }

    public boolean excludes(String path) {
        return configuration.apply(path).excludes(path);
    }

    /** The errors that stop the analysis always stay, since hiding them would make the game look clean. */
    public List<Finding> apply(String path, List<Finding> findings) {
        Configuration applying = configuration.apply(path);
        Set<Check> selected = select.orElseGet(() -> applying.selected(path));
        Map<Check, Severity> severities = applying.severities(path);
        return findings.stream()
                .filter(finding ->
                        finding.isFatal() || (selected.contains(finding.check()) && !ignore.contains(finding.check())))
                .map(finding -> finding.isFatal()
                        ? finding
                        : finding.as(severities.getOrDefault(
                                finding.check(), finding.diagnostic().severity())))
                .toList();
    }

    private synchronized Configuration nearest(Path folder) {
        Configuration known = byFolder.get(folder);
        if (known == null) {
            Path file = folder.resolve(Configuration.NAME);
            Path parent = folder.getParent();
            known = Files.isRegularFile(file)
                    ? Configuration.read(file.toString())
                    : parent == null ? Configuration.NONE : nearest(parent);
            byFolder.put(folder, known);
        }
        return known;
    }
}
