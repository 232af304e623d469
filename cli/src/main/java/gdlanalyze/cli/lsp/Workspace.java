package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.Finder;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;

/** The open files, and the present snapshot of each game that one of them belongs to. Only the thread that reads messages uses it. */
final class Workspace {
    private final Map<String, Document> open = new LinkedHashMap<>();
    private final Settings settings;
    private final Workers workers;
    private final Checker checker;
    private Map<String, Snapshot> snapshots = Map.of();

    Workspace(Settings settings, Workers workers, Checker checker) {
        this.settings = settings;
        this.workers = workers;
        this.checker = checker;
    }

    void open(TextDocumentItem item) {
        open.put(
                item.getUri(),
                new Document(item.getUri(), Optional.of(item.getVersion()), new SourceText(item.getText())));
        refresh(false);
    }

    void change(VersionedTextDocumentIdentifier file, List<TextDocumentContentChangeEvent> changes) {
        changes.forEach(change -> open.computeIfPresent(
                file.getUri(),
                (uri, document) -> document.edited(Objects.requireNonNullElse(file.getVersion(), 0), change)));
        refresh(false);
    }

    void close(String uri) {
        open.remove(uri);
        refresh(false);
    }

    Stream<Snapshot> snapshots() {
        return snapshots.values().stream();
    }

    /** Reads again the files that are not open, and checks each game that has changed, or else {@code all}. */
    void refresh(boolean all) {
        Map<String, Snapshot> before = snapshots;
        Map<String, Snapshot> now = new LinkedHashMap<>();
        for (Document document : open.values()) {
            Snapshot fresh = snapshotOf(document);
            Snapshot old = before.get(fresh.game().uri());
            now.putIfAbsent(fresh.game().uri(), !all && old != null && old.isSameAs(fresh) ? old : fresh);
        }
        snapshots = now;
        for (Snapshot old : before.values()) {
            if (!now.containsValue(old)) {
                old.makeObsolete();
                old.documents().stream()
                        .filter(file -> snapshots()
                                .allMatch(kept -> kept.document(file.uri()).isEmpty()))
                        .forEach(checker::clear);
            }
        }
        snapshots().filter(snapshot -> !before.containsValue(snapshot)).forEach(checker::start);
    }

    private Snapshot snapshotOf(Document document) {
        try {
            if (!document.uri().endsWith(".spec")) {
                Optional<Document> spec =
                        document.file().flatMap(file -> find(Path.of(Sources.specOf(file.toString()))));
                return new Snapshot(document, spec, Optional.empty(), settings, workers);
            }
            return new Snapshot(gameOf(document), Optional.of(document), Optional.empty(), settings, workers);
        } catch (UserError unreadable) {
            return new Snapshot(
                    document, Optional.empty(), Optional.ofNullable(unreadable.getMessage()), settings, workers);
        }
    }

    private Document gameOf(Document spec) {
        return open.values().stream()
                .filter(other -> !other.uri().equals(spec.uri())
                        && other.file().isPresent()
                        && Sources.specOf(other.path()).equals(spec.path()))
                .findFirst()
                .or(() -> spec.file().stream()
                        .flatMap(file -> Finder.gamesOfSpec(file.toString()).stream())
                        .findFirst()
                        .flatMap(game -> find(Path.of(game))))
                .orElseThrow(() -> new UserError(
                        "a spec is read together with its game, and no game of the same name stands beside it"));
    }

    private Optional<Document> find(Path file) {
        return open.values().stream()
                .filter(document -> document.file().equals(Optional.of(file)))
                .findFirst()
                .or(() -> Optional.of(file).filter(Files::exists).map(Document::read));
    }
}
