package gdlanalyze.cli.commands;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.Change;
import gdlanalyze.analyses.session.ChangeAnalysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.io.GameFolder;
import gdlanalyze.cli.io.Revision;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.reports.api.Fingerprints;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Narrows {@code lint} to what has changed since a revision.
 *
 * @param specNames where the spec of a game is, or would be
 */
record Since(Revision revision, Function<String, Optional<SpecFile>> specs, UnaryOperator<String> specNames) {
    /** Lints one version of a game. */
    interface Lint {
        GameReport run(String path, String source, Optional<SpecFile> spec);
    }

    /** Whether the game or its spec differs from what it was. */
    boolean hasChanged(String game) {
        if (!Files.isRegularFile(Sources.path(game))) {
            return true;
        }
        Optional<SpecFile> spec = specs.apply(game);
        return !revision.read(game)
                        .map(Revision.File::text)
                        .equals(Optional.of(Sources.readGame(game).text()))
                || !spec.map(SpecFile::source)
                        .equals(revision.read(specNames.apply(game)).map(Revision.File::text));
    }

    /**
     * The report without the findings that the game had before, and with the comparison of its play if {@code analysis} is given.
     * A game that is no longer valid, or whose spec is not, keeps the errors that say so.
     */
    GameReport news(GameReport now, Lint lint, Optional<Supplier<Analysis>> analysis) {
        Optional<Earlier> found = earlier(now.path());
        if (found.isEmpty()) {
            return analysis.isEmpty() ? now : now.with(Change.unknown("", "the game is new"));
        }
        Revision.File old = found.get().game();
        List<String> known = new ArrayList<>(
                keys(lint.run(old.name(), old.text(), found.get().spec())));
        List<String> keys = keys(now);
        GameReport news = now.withFindings(IntStream.range(0, keys.size())
                .filter(i -> !known.remove(keys.get(i)) || now.findings().get(i).isFatal())
                .mapToObj(now.findings()::get)
                .toList());
        return analysis.map(Supplier::get)
                .map(current ->
                        news.with(new ChangeAnalysis(current.other(old.name(), old.text()), current).compare(false)))
                .orElse(news);
    }

    /** A fingerprint without its number, and the roles that the message names: one rule may be at fault for each role. */
    private static List<String> keys(GameReport game) {
        Iterator<String> prints = Fingerprints.of(game).iterator();
        List<String> keys = new ArrayList<>();
        for (Finding finding : game.findings()) {
            List<String> words = List.of(finding.diagnostic().message().split("[\\s,;:]+", -1));
            keys.add(prints.next().replaceFirst(":.*", "")
                    + game.spelling().of(game.roles()).stream()
                            .filter(words::contains)
                            .sorted()
                            .toList());
        }
        return keys;
    }

    private record Earlier(Revision.File game, Optional<SpecFile> spec) {}

    /** The same file at the revision; for a new version in a ggp.org folder, the latest version before it that was there. */
    private Optional<Earlier> earlier(String game) {
        return Stream.concat(
                        Stream.of(game),
                        GameFolder.earlierVersions(Sources.path(game)).stream()
                                .filter(Files::isRegularFile)
                                .map(Path::toString))
                .flatMap(path -> revision.read(path).stream()
                        .map(old -> new Earlier(
                                old,
                                revision.read(specNames.apply(path))
                                        .filter(spec -> specs.apply(game).isPresent())
                                        .map(spec -> new SpecFile(spec.name(), spec.text())))))
                .findFirst();
    }
}
