package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.io.UserError;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** All that lives from {@code initialize} to {@code shutdown}. It takes each request to the foreground, with the snapshot that it is about. */
final class Session implements AutoCloseable {
    private final ExecutorService foreground = Executors.newSingleThreadExecutor(Workers::newThread);
    // One core is left for typing.
    private final Workers workers = new Workers(Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
    private final Editor editor;
    private final Checker checker;
    private final Workspace workspace;
    private final Viewer viewer;

    Session(Editor editor, Settings settings) {
        this.editor = editor;
        this.checker = new Checker(editor, foreground);
        this.workspace = new Workspace(settings, workers, checker);
        this.viewer = new Viewer(editor);
    }

    Editor editor() {
        return editor;
    }

    Workspace workspace() {
        return workspace;
    }

    <T> CompletableFuture<T> answer(TextDocumentIdentifier file, BiFunction<Snapshot, Document, T> request) {
        // An edit of a file that is not open must fit what is on disk now.
        workspace.refresh(false);
        Snapshot snapshot = workspace
                .snapshots()
                .filter(one -> one.document(file.getUri()).isPresent())
                .findFirst()
                .orElseThrow(() -> new UserError(file.getUri() + " is not open"));
        return answer(
                snapshot,
                () -> request.apply(snapshot, snapshot.document(file.getUri()).orElseThrow()));
    }

    /** Carries out {@link Lenses#SHOW}. */
    CompletableFuture<Object> show(String lens) {
        Supplier<UserError> stale = () -> new UserError("the text has changed since this was found");
        Snapshot snapshot = workspace
                .snapshots()
                .filter(one -> lens.matches(one.serial() + ":[0-9]{1,9}"))
                .findFirst()
                .orElseThrow(stale);
        return answer(snapshot, () -> {
            Lenses.Lens chosen = new Lenses(snapshot)
                    .all().stream()
                            .skip(Integer.parseInt(lens.substring(lens.indexOf(':') + 1)))
                            .findFirst()
                            .orElseThrow(stale);
            return viewer.show(snapshot.report().orElseThrow(), chosen.play()).orElse(null);
        });
    }

    private <T> CompletableFuture<T> answer(Snapshot snapshot, Supplier<T> request) {
        return CompletableFuture.supplyAsync(
                        () -> {
                            requireCurrent(snapshot);
                            return request.get();
                        },
                        foreground)
                .handle((result, failure) -> {
                    requireCurrent(snapshot);
                    if (failure != null) {
                        throw new CompletionException(Objects.requireNonNullElse(failure.getCause(), failure));
                    }
                    return result;
                });
    }

    private static void requireCurrent(Snapshot snapshot) {
        if (snapshot.isObsolete()) {
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.ContentModified, "the text has changed", null));
        }
    }

    @Override
    public void close() {
        workspace.snapshots().forEach(Snapshot::makeObsolete);
        checker.close();
        foreground.shutdownNow();
        workers.close();
    }
}
