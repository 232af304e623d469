package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.analyses.session.Settings;
import gdlanalyze.cli.config.Configuration;
import gdlanalyze.cli.io.Build;
import gdlanalyze.cli.io.Terminal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;

/** A language server on two streams: its life cycle, and what it offers. */
public final class GdlServer implements LanguageServer {
    private final Settings settings;
    private final CompletableFuture<Boolean> exit = new CompletableFuture<>();
    private Optional<LanguageClient> client = Optional.empty();
    private volatile Optional<Session> session = Optional.empty();
    private volatile boolean isShutDown;

    private GdlServer(Settings settings) {
        this.settings = settings;
    }

    /** Serves until the editor says {@code exit} or goes away. The result says whether it asked for a shutdown first. */
    public static boolean serve(Terminal terminal, Settings settings) {
        GdlServer server = new GdlServer(settings);
        ExecutorService reader = Executors.newSingleThreadExecutor(Workers::newThread);
        try (ProtocolLog log = new ProtocolLog(terminal)) {
            Launcher<LanguageClient> launcher = new Launcher.Builder<LanguageClient>()
                    .setLocalService(server)
                    .setRemoteInterface(LanguageClient.class)
                    .setInput(terminal.in())
                    .setOutput(terminal.out())
                    .setExecutorService(reader)
                    .validateMessages(true)
                    .setExceptionHandler(log::answerTo)
                    .create();
            server.client = Optional.of(launcher.getRemoteProxy());
            Future<Void> reading = launcher.startListening();
            // This waits its turn on the reader's thread, and so runs when the input has ended.
            reader.execute(() -> server.exit.complete(server.isShutDown));
            boolean orderly = server.exit.join();
            if (reading.isDone()) {
                Workers.await(reading);
            }
            return orderly;
        } finally {
            reader.shutdownNow();
            server.session.ifPresent(Session::close);
        }
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        if (session.isPresent() || isShutDown) {
            throw refusal(ResponseErrorCode.InvalidRequest, "the server has been initialised already");
        }
        session = Optional.of(new Session(new Editor(client.orElseThrow(), params), settings));
        ServerCapabilities offers = new ServerCapabilities();
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        offers.setTextDocumentSync(sync);
        offers.setPositionEncoding(PositionEncodingKind.UTF16);
        offers.setHoverProvider(true);
        offers.setDefinitionProvider(true);
        offers.setReferencesProvider(true);
        offers.setDocumentHighlightProvider(true);
        offers.setDocumentSymbolProvider(true);
        offers.setDocumentFormattingProvider(true);
        offers.setRenameProvider(new RenameOptions(true));
        offers.setCompletionProvider(new CompletionOptions(false, List.of("(", "?")));
        offers.setCodeActionProvider(
                new CodeActionOptions(List.of(CodeActionKind.QuickFix, CodeActionKind.SourceFixAll)));
        offers.setCodeLensProvider(new CodeLensOptions(false));
        offers.setExecuteCommandProvider(new ExecuteCommandOptions(List.of(Lenses.SHOW)));
        return CompletableFuture.completedFuture(
                new InitializeResult(offers, new ServerInfo("gdl-analyze", Build.version())));
    }

    @Override
    public void initialized(InitializedParams params) {
        session().editor().watch("**/{" + Configuration.NAME + ",*.spec,*.kif,*.gdl,*.hrf}");
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        session().close();
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        exit.complete(isShutDown);
    }

    @Override
    public void setTrace(SetTraceParams params) {}

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentService(this::session);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new FolderService(this::session);
    }

    private Session session() {
        if (isShutDown) {
            throw refusal(ResponseErrorCode.InvalidRequest, "the server has been shut down");
        }
        return session.orElseThrow(
                () -> refusal(ResponseErrorCode.ServerNotInitialized, "'initialize' must come first"));
    }

    private static ResponseErrorException refusal(ResponseErrorCode code, String message) {
        return new ResponseErrorException(new ResponseError(code, message, null));
    }
}
