package gdlanalyze.cli.config;

import gdlanalyze.analyses.lint.NearNames;
import gdlanalyze.analyses.lint.engine.LintRules;
import gdlanalyze.cli.io.Repository;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Severity;
import java.nio.file.FileSystems;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** One {@code gdl-analyze.toml}. Its paths are globs, counted from its own folder. */
public final class Configuration {
    public static final String NAME = "gdl-analyze.toml";
    static final Configuration NONE = new Configuration();
    private static final Set<String> LAYER_KEYS = Set.of("select", "ignore", "severity");

    /** What applies to some paths. A later layer overrides an earlier one. */
    private record Layer(
            Predicate<String> paths, Optional<Set<Check>> select, Set<Check> ignore, Map<Check, Severity> severities) {}

    private final List<Layer> layers = new ArrayList<>();
    private String file = NAME;
    private Predicate<String> excluded = path -> false;

    private Configuration() {}

    /**
     * Reads a file.
     *
     * @throws UserError if it is not TOML, or has an unknown key or value
     */
    static Configuration read(String file) {
        Configuration configuration = new Configuration();
        configuration.file = file;
        TomlParseResult toml = Toml.parse(Sources.read(file).replace("\uFEFF", ""));
        if (toml.hasErrors()) {
            throw new UserError(file + ":" + toml.errors().get(0).position().line() + ": "
                    + toml.errors().get(0).getMessage());
        }
        configuration.layer(toml, path -> true, Set.of("exclude", "override"));
        configuration.excluded = configuration.globs(toml, "exclude");
        for (Object item : configuration.items(toml, "override")) {
            if (!(item instanceof TomlTable override) || !override.contains("paths")) {
                throw configuration.error(toml, "override", "each [[override]] must be a table with 'paths'");
            }
            configuration.layer(override, configuration.globs(override, "paths"), Set.of("paths"));
        }
        return configuration;
    }

    /** The rule with a name, or an error that suggests the nearest. */
    public static Check rule(String name, Function<String, UserError> error) {
        return LintRules.named(name)
                .orElseThrow(() -> error.apply("there is no lint rule '" + name + "'"
                        + NearNames.nearest(
                                        name,
                                        LintRules.names().stream()
                                                .map(Check::id)
                                                .toList())
                                .map(near -> "; did you mean '" + near + "'?")
                                .orElse("; 'gdl-analyze explain' lists them")));
    }

    boolean excludes(String path) {
        return excluded.test(Repository.beside(file).relative(path));
    }

    /** The rules that are on for a game. */
    Set<Check> selected(String path) {
        Set<Check> selected = new HashSet<>(LintRules.names());
        for (Layer layer : layersFor(path)) {
            layer.select().ifPresent(chosen -> {
                selected.clear();
                selected.addAll(chosen);
            });
            selected.removeAll(layer.ignore());
        }
        return selected;
    }

    Map<Check, Severity> severities(String path) {
        Map<Check, Severity> severities = new HashMap<>();
        layersFor(path).forEach(layer -> severities.putAll(layer.severities()));
        return severities;
    }

    private List<Layer> layersFor(String path) {
        return layers.stream()
                .filter(layer -> layer.paths().test(Repository.beside(file).relative(path)))
                .toList();
    }

    private void layer(TomlTable table, Predicate<String> paths, Set<String> otherKeys) {
        SortedSet<String> known = new TreeSet<>(LAYER_KEYS);
        known.addAll(otherKeys);
        table.keySet().stream().filter(key -> !known.contains(key)).findFirst().ifPresent(key -> {
            throw error(table, key, "unknown key '" + key + "'; the keys here are " + String.join(", ", known));
        });
        if (table.contains("severity") && !table.isTable("severity")) {
            throw error(table, "severity", "'severity' must be a table of rules");
        }
        Map<Check, Severity> severities = new HashMap<>();
        TomlTable given = table.getTableOrEmpty("severity");
        for (String name : given.keySet()) {
            severities.put(
                    rule(name, message -> error(given, name, message)),
                    Arrays.stream(Severity.values())
                            .filter(severity -> severity.id().equals(given.get(List.of(name))))
                            .findFirst()
                            .orElseThrow(() -> error(given, name, "a severity is \"error\", \"warning\" or \"note\"")));
        }
        layers.add(new Layer(
                paths,
                table.contains("select") ? Optional.of(rules(table, "select")) : Optional.empty(),
                rules(table, "ignore"),
                severities));
    }

    private Set<Check> rules(TomlTable table, String key) {
        return strings(table, key).stream()
                .map(name -> rule(name, message -> error(table, key, message)))
                .collect(Collectors.toSet());
    }

    /** As in a .gitignore, a pattern covers all below what it names, and one without a slash applies at any depth. */
    private Predicate<String> globs(TomlTable table, String key) {
        List<PathMatcher> matchers = new ArrayList<>();
        for (String glob : strings(table, key)) {
            String plain = glob.replaceFirst("^\\.?/", "").replaceFirst("/$", "");
            try {
                for (String start : glob.replaceFirst("/$", "").contains("/") && !plain.startsWith("**/")
                        ? List.of("")
                        : List.of("", "**/")) {
                    matchers.add(FileSystems.getDefault()
                            .getPathMatcher("glob:" + start + plain.replaceFirst("^\\*\\*/", "") + "{,/**}"));
                }
            } catch (PatternSyntaxException bad) {
                throw error(table, key, "'" + glob + "' is not a glob: " + bad.getDescription());
            }
        }
        return path -> matchers.stream().anyMatch(matcher -> matcher.matches(Sources.path(path)));
    }

    private List<String> strings(TomlTable table, String key) {
        if (!items(table, key).stream().allMatch(String.class::isInstance)) {
            throw error(table, key, "'" + key + "' must be a list of strings");
        }
        return items(table, key).stream().map(String.class::cast).toList();
    }

    private List<Object> items(TomlTable table, String key) {
        if (table.contains(key) && !table.isArray(key)) {
            throw error(table, key, "'" + key + "' must be a list");
        }
        return table.getArrayOrEmpty(key).toList();
    }

    private UserError error(TomlTable table, String key, String message) {
        TomlPosition position = table.inputPositionOf(List.of(key));
        return new UserError(file + ":" + (position == null ? 1 : position.line()) + ": " + message);
    }
}
