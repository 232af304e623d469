package gdlanalyze.cli.lsp;

import com.google.gson.JsonPrimitive;
import gdlanalyze.cli.config.Configuration;
import gdlanalyze.cli.io.UserError;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.services.WorkspaceService;

/** The protocol's methods that are about no one file. */
record FolderService(Supplier<Session> session) implements WorkspaceService {
    /** The configuration is in files, and none is in the editor. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        session.get()
                .workspace()
                .refresh(params.getChanges().stream()
                        .anyMatch(change -> change.getUri().endsWith("/" + Configuration.NAME)));
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams params) {
        List<Object> arguments = Objects.requireNonNullElse(params.getArguments(), List.of());
        if (!params.getCommand().equals(Lenses.SHOW)
                || arguments.size() != 1
                || !(arguments.get(0) instanceof JsonPrimitive lens)) {
            throw new UserError("the only command is " + Lenses.SHOW + ", with the argument of a lens");
        }
        return session.get().show(lens.getAsString());
    }
}
