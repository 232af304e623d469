package gdlanalyze.cli.lsp;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.SnippetTextEdit;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;

/** The client, and what it has said that it can do. */
record Editor(LanguageClient client, InitializeParams given) {
    /** Whether it shows a page that a command gives back, as our extension for VS Code does. */
    boolean showsPages() {
        return given.getInitializationOptions() instanceof JsonObject options
                && new JsonPrimitive(true).equals(options.get("showsPages"));
    }

    boolean showsProgress() {
        return window().map(WindowClientCapabilities::getWorkDoneProgress).orElse(false);
    }

    boolean showsDocuments() {
        return window().map(WindowClientCapabilities::getShowDocument)
                .map(ShowDocumentCapabilities::isSupport)
                .orElse(false);
    }

    void refreshLenses() {
        if (workspace()
                .map(WorkspaceClientCapabilities::getCodeLens)
                .map(CodeLensWorkspaceCapabilities::getRefreshSupport)
                .orElse(false)) {
            forget(client.refreshCodeLenses());
        }
    }

    void watch(String glob) {
        if (workspace()
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
                .orElse(false)) {
            forget(client.registerCapability(new RegistrationParams(List.of(new Registration(
                    glob,
                    "workspace/didChangeWatchedFiles",
                    new DidChangeWatchedFilesRegistrationOptions(
                            List.of(new FileSystemWatcher(Either.forLeft(glob)))))))));
        }
    }

    /** With the version of each file where the editor takes that, so that it refuses an edit of a text that has changed. */
    WorkspaceEdit edit(Map<Document, List<TextEdit>> edits) {
        if (!workspace()
                .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                .map(WorkspaceEditCapabilities::getDocumentChanges)
                .orElse(false)) {
            return new WorkspaceEdit(edits.entrySet().stream()
                    .collect(Collectors.toMap(file -> file.getKey().uri(), Map.Entry::getValue)));
        }
        List<Either<TextDocumentEdit, ResourceOperation>> changes = new ArrayList<>();
        edits.forEach((file, list) -> changes.add(Either.forLeft(new TextDocumentEdit(
                new VersionedTextDocumentIdentifier(file.uri(), file.version().orElse(null)),
                list.stream().map(Either::<TextEdit, SnippetTextEdit>forLeft).toList()))));
        return new WorkspaceEdit(changes);
    }

    /** For a request whose answer, or failure, changes nothing here. */
    static void forget(Future<?> unusedAnswer) {}

    private Optional<WindowClientCapabilities> window() {
        return Optional.ofNullable(given.getCapabilities()).map(ClientCapabilities::getWindow);
    }

    private Optional<WorkspaceClientCapabilities> workspace() {
        return Optional.ofNullable(given.getCapabilities()).map(ClientCapabilities::getWorkspace);
    }
}
