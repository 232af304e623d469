package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Analysis;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.analyses.session.RepairAnalysis;
import gdlanalyze.analyses.session.Section;
import gdlanalyze.cli.config.Policy;
import gdlanalyze.cli.io.UserError;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.PublishDiagnosticsParams;

/** Checks each snapshot, and publishes the findings: those of the text at once, and those of play when typing has paused. */
final class Checker implements AutoCloseable {
    private static final long PAUSE_MILLIS = 400;
    private static final Set<Section> PLAY = Set.of(Section.FINDINGS, Section.TYPES, Section.ILLUSTRATIONS);

    private final Editor editor;
    private final Executor foreground;
    private final ScheduledThreadPoolExecutor background = new ScheduledThreadPoolExecutor(1, Workers::newThread);

    Checker(Editor editor, Executor foreground) {
        this.editor = editor;
        this.foreground = foreground;
        background.setRemoveOnCancelPolicy(true);
    }

    void start(Snapshot snapshot) {
        foreground.execute(() -> guarded(snapshot, () -> checkText(snapshot)));
    }

    void clear(Document document) {
        editor.client().publishDiagnostics(new PublishDiagnosticsParams(document.uri(), List.of()));
    }

    private void checkText(Snapshot snapshot) {
        Policy policy = snapshot.policy();
        if (policy.excludes(snapshot.game().path())) {
            send(snapshot, document -> List.of());
            return;
        }
        publish(snapshot, policy.apply(snapshot.draft().findings()));
        Future<?> play = background.schedule(
                () -> guarded(snapshot, () -> checkPlay(snapshot, policy)), PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        snapshot.whenObsolete(() -> play.cancel(false));
    }

    private void checkPlay(Snapshot snapshot, Policy policy) {
        try (Progress progress = new Progress(
                editor,
                "Checking "
                        + snapshot.game()
                                .file()
                                .map(Path::getFileName)
                                .map(Path::toString)
                                .orElse("the game"))) {
            Analysis analysis = snapshot.analysis(progress::report);
            if (analysis.loaded().isWhole()) {
                GameReport report = analysis.reportInStages(PLAY, early -> {
                    publish(snapshot, policy.apply(early));
                    snapshot.unlessObsolete(editor::refreshLenses);
                });
                publish(snapshot, policy.apply(report));
                GameReport repaired = new RepairAnalysis(analysis).addTo(report);
                // An editor asks for its quick fixes again when it gets the findings again.
                if (!repaired.repairs().orElseThrow().found().isEmpty()) {
                    publish(snapshot, policy.apply(repaired));
                }
            }
        }
    }

    /** A failure is shown in the file, so that an empty list of findings always means that there are none. */
    private void guarded(Snapshot snapshot, Runnable check) {
        try {
            if (!snapshot.isObsolete()) {
                check.run();
            }
        } catch (RuntimeException | VirtualMachineError failure) {
            send(
                    snapshot,
                    document -> Stream.concat(
                                    Stream.of(Diagnostics.failure(UserError.describe(failure))),
                                    snapshot.report().stream()
                                            .flatMap(report -> new Diagnostics(snapshot, report).of(document).stream()))
                            .toList());
        }
    }

    private void publish(Snapshot snapshot, GameReport report) {
        snapshot.remember(report);
        send(snapshot, new Diagnostics(snapshot, report)::of);
    }

    private void send(Snapshot snapshot, Function<Document, List<Diagnostic>> diagnostics) {
        for (Document document : snapshot.documents()) {
            PublishDiagnosticsParams params = new PublishDiagnosticsParams(
                    document.uri(),
                    diagnostics.apply(document),
                    document.version().orElse(null));
            snapshot.unlessObsolete(() -> editor.client().publishDiagnostics(params));
        }
    }

    @Override
    public void close() {
        background.shutdownNow();
    }
}
