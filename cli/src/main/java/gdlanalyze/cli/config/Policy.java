package gdlanalyze.cli.config;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.Inputs;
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
import java.util.function.Predicate;

/** Which findings count for which game: the nearest configuration file, and over that the command line. Threads may share it. */
public final class Policy {
    private final Function<String, Configuration> configuration;
    private final Optional<Set<Check>> select;
    private final Set<Check> ignore;
    private final Inputs inputs;
    private final Map<Path, Configuration> byFolder = new HashMap<>();

    /** With {@code search}, and no file given, each game has the nearest file above it. Each that is read is added to {@code inputs}. */
    public Policy(
            Optional<String> file, boolean search, Optional<Set<Check>> select, Set<Check> ignore, Inputs inputs) {
        this.inputs = inputs;
        file.ifPresent(inputs::add);
        Optional<Configuration> given = file.map(Configuration::read);
        this.configuration = path ->
                given.orElseGet(() -> search ? nearest(Repository.beside(path).root()) : Configuration.NONE);
        this.select = select;
        this.ignore = ignore;
    }

    public boolean excludes(String path) {
        return configuration.apply(path).excludes(path);
    }

    /** The report with only the findings and the unfinished rules that count. */
    public GameReport apply(GameReport game) {
        GameReport counted = game.withFindings(apply(game.path(), game.findings()));
        return game.standing()
                .map(standing -> counted.withStanding(standing.forRules(wanted(game.path()))))
                .orElse(counted);
    }

    private Predicate<Check> wanted(String path) {
        Set<Check> selected = select.orElseGet(() -> configuration.apply(path).selected(path));
        return rule -> selected.contains(rule) && !ignore.contains(rule);
    }

    /** The errors that stop the analysis always stay, since hiding them would make the game look clean. */
    public List<Finding> apply(String path, List<Finding> findings) {
        Predicate<Check> wanted = wanted(path);
        Map<Check, Severity> severities = configuration.apply(path).severities(path);
        return findings.stream()
                .filter(finding -> finding.isFatal() || wanted.test(finding.check()))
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
            if (Files.isRegularFile(file)) {
                inputs.add(file.toString());
            }
            known = Files.isRegularFile(file)
                    ? Configuration.read(file.toString())
                    : parent == null ? Configuration.NONE : nearest(parent);
            byFolder.put(folder, known);
        }
        return known;
    }
}
