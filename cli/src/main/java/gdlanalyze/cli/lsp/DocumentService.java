package gdlanalyze.cli.lsp;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** The protocol's methods about one file. Each is handed to the class that does the work. */
record DocumentService(Supplier<Session> session) implements TextDocumentService {
    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        session.get().workspace().open(params.getTextDocument());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        session.get().workspace().change(params.getTextDocument(), params.getContentChanges());
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        session.get().workspace().close(params.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        session.get().workspace().refresh(false);
    }

    @Override
    public CompletableFuture<Hover> hover(HoverParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> new Hovers(snapshot, file).at(params.getPosition()))
                .thenApply(hover -> hover.orElse(null));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) ->
                                Either.forLeft(new Navigation(snapshot, file).definitions(params.getPosition())));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> new Navigation(snapshot, file)
                                .references(
                                        params.getPosition(),
                                        params.getContext().isIncludeDeclaration()));
    }

    @Override
    public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(DocumentHighlightParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> new Navigation(snapshot, file).highlights(params.getPosition()));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> new Navigation(snapshot, file)
                                .outline().stream()
                                        .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                                        .toList());
    }

    @Override
    public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>> prepareRename(
            PrepareRenameParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> Either3.forFirst(file.range(new Renaming(snapshot, file)
                                .target(params.getPosition())
                                .span())));
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
        Editor editor = session.get().editor();
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> editor.edit(
                                new Renaming(snapshot, file).rename(params.getPosition(), params.getNewName())));
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> Either.forLeft(new Completions(snapshot, file).at(params.getPosition())));
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
        Editor editor = session.get().editor();
        return session.get()
                .answer(params.getTextDocument(), (snapshot, file) -> new Actions(snapshot, file, editor).format());
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        Editor editor = session.get().editor();
        return session.get()
                .answer(
                        params.getTextDocument(),
                        (snapshot, file) -> new Actions(snapshot, file, editor)
                                        .in(
                                                params.getRange(),
                                                Optional.ofNullable(
                                                        params.getContext().getOnly()))
                                        .stream()
                                        .map(Either::<Command, CodeAction>forRight)
                                        .toList());
    }

    @Override
    public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
        return session.get().answer(params.getTextDocument(), (snapshot, file) -> new Lenses(snapshot).of(file));
    }
}
