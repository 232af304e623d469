package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.DraftAnalysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.analyses.session.SpecFile;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.Inputs;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.symbol.SymbolIndex;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;

/** A game and its spec as they stand between two edits, and what has been found out about them. */
final class Snapshot {
    private static final AtomicLong SERIALS = new AtomicLong();

    private final long serial = SERIALS.incrementAndGet();
    private final Document game;
    private final Optional<Document> spec;
    private final Optional<String> trouble;
    private final Settings settings;
    private final Workers workers;
    private final List<Runnable> cancellations = new ArrayList<>();
    private boolean obsolete;
    private volatile Optional<GameReport> report = Optional.empty();
    // Only the foreground uses these.
    private final Map<String, SymbolIndex> indexes = new HashMap<>();
    private final Lazy<DraftAnalysis> draft = new Lazy<>(() -> new DraftAnalysis(analysis(stage -> {})));
    private final Lazy<Optional<Sorts>> draftSorts =
            new Lazy<>(() -> draft.get().sorts());

    /** {@code trouble} says why it cannot be analysed, if it cannot. */
    Snapshot(Document game, Optional<Document> spec, Optional<String> trouble, Settings settings, Workers workers) {
        this.game = game;
        this.spec = spec;
        this.trouble = trouble;
        this.settings = settings;
        this.workers = workers;
    }

    long serial() {
        return serial;
    }

    Document game() {
        return game;
    }

    Optional<Document> spec() {
        return spec;
    }

    Settings settings() {
        return settings;
    }

    List<Document> documents() {
        return Stream.concat(Stream.of(game), spec.stream()).toList();
    }

    Optional<Document> document(String uri) {
        return documents().stream().filter(one -> one.uri().equals(uri)).findFirst();
    }

    boolean isSameAs(Snapshot other) {
        return game.isSameAs(other.game)
                && trouble.equals(other.trouble)
                && spec.isPresent() == other.spec.isPresent()
                && spec.map(own -> own.isSameAs(other.spec.orElseThrow())).orElse(true);
    }

    /**
     * The configuration as it is on disk now.
     *
     * @throws UserError if the snapshot cannot be analysed
     */
    Policy policy() {
        if (trouble.isPresent()) {
            throw new UserError(trouble.get());
        }
        return new Policy(Optional.empty(), game.file().isPresent(), Optional.empty(), Set.of(), new Inputs());
    }

    /** A new analysis, which stops when the snapshot becomes obsolete. */
    Analysis analysis(Consumer<String> progress) {
        Analysis analysis = new Analysis(game.path(), game.source(), settings, workers, progress)
                .with(spec.map(file -> new SpecFile(file.path(), file.source())));
        whenObsolete(analysis::cancel);
        return analysis;
    }

    DraftAnalysis draft() {
        return draft.get();
    }

    Dialect dialect() {
        return draft.get().analysis().loaded().sheet().dialect();
    }

    SymbolIndex index(Document document) {
        return indexes.computeIfAbsent(document.uri(), uri -> SymbolIndex.of(document.source(), dialect()));
    }

    /** Those of play if they are there, which are tighter than those of the text. */
    Optional<Sorts> sorts() {
        return report.flatMap(found -> found.insights().sorts()).or(draftSorts);
    }

    /** The report whose findings the editor shows. */
    Optional<GameReport> report() {
        return report;
    }

    void remember(GameReport shown) {
        report = Optional.of(shown);
    }

    /** The file that a span of a report is in. */
    Document documentOf(GameReport found, Span span) {
        return found.isInSpec(span) ? spec.orElseThrow() : game;
    }

    Location locate(GameReport found, Span span) {
        Document document = documentOf(found, span);
        return new Location(document.uri(), document.range(found.place(span).span()));
    }

    synchronized boolean isObsolete() {
        return obsolete;
    }

    synchronized void makeObsolete() {
        obsolete = true;
        cancellations.forEach(Runnable::run);
        cancellations.clear();
    }

    synchronized void whenObsolete(Runnable cancellation) {
        if (obsolete) {
            cancellation.run();
        } else {
            cancellations.add(cancellation);
        }
    }

    /** No edit is taken while the action runs, so what it sends is about the newest text that the server has. */
    synchronized void unlessObsolete(Runnable action) {
        if (!obsolete) {
            action.run();
        }
    }
}
