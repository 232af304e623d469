package gdlanalyze.cli.commands;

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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Narrows {@code lint} to what has changed since a revision. */
record Since(Revision revision, Function<String, Optional<SpecFile>> specs) {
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
                        .equals(spec.flatMap(file -> revision.read(file.path())).map(Revision.File::text));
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
        Set<String> known = Set.copyOf(
                Fingerprints.of(lint.run(old.name(), old.text(), found.get().spec())));
        List<String> prints = Fingerprints.of(now);
        GameReport news = now.withFindings(IntStream.range(0, prints.size())
                .filter(i -> now.findings().get(i).isFatal() || !known.contains(prints.get(i)))
                .mapToObj(now.findings()::get)
                .toList());
        return analysis.map(Supplier::get)
                .map(current ->
                        news.with(new ChangeAnalysis(current.other(old.name(), old.text()), current).compare(false)))
                .orElse(news);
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
                                specs.apply(path)
                                        .flatMap(spec -> revision.read(spec.path()))
                                        .map(spec -> new SpecFile(spec.name(), spec.text())))))
                .findFirst();
    }
}
