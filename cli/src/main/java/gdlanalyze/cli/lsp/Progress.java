package gdlanalyze.cli.lsp;

import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ProgressParams;
import org.eclipse.lsp4j.WorkDoneProgressBegin;
import org.eclipse.lsp4j.WorkDoneProgressCreateParams;
import org.eclipse.lsp4j.WorkDoneProgressEnd;
import org.eclipse.lsp4j.WorkDoneProgressNotification;
import org.eclipse.lsp4j.WorkDoneProgressReport;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;

/** Tells the editor which stage a long job is in, until it is closed. */
final class Progress implements AutoCloseable {
    private final LanguageClient client;
    private final String token = UUID.randomUUID().toString();
    // Nothing may be sent before the editor has accepted the token, and nothing is if it refuses.
    private CompletableFuture<Void> sent;

    Progress(Editor editor, String title) {
        client = editor.client();
        sent = editor.showsProgress()
                ? client.createProgress(new WorkDoneProgressCreateParams(Either.forLeft(token)))
                : CompletableFuture.failedFuture(new UnsupportedOperationException());
        WorkDoneProgressBegin begin = new WorkDoneProgressBegin();
        begin.setTitle(title);
        send(begin);
    }

    void report(String stage) {
        WorkDoneProgressReport report = new WorkDoneProgressReport();
        report.setMessage(stage);
        send(report);
    }

    @Override
    public void close() {
        send(new WorkDoneProgressEnd());
    }

    private synchronized void send(WorkDoneProgressNotification news) {
        sent = sent.thenRun(
                () -> client.notifyProgress(new ProgressParams(Either.forLeft(token), Either.forLeft(news))));
    }
}
