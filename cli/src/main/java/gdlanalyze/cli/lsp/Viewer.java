package gdlanalyze.cli.lsp;

import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.session.GameReport;
import gdlanalyze.cli.io.Output;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.reports.api.Headline;
import gdlanalyze.reports.api.ShownPlay;
import gdlanalyze.reports.html.HtmlReport;
import gdlanalyze.reports.text.TextReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowDocumentParams;

/** Opens what a lens stands for: as a page in an editor that shows pages, and otherwise as text. */
final class Viewer {
    /** The answer to the command, for an editor that shows pages. */
    public record Page(String title, String html) {}

    private final Editor editor;
    private final Lazy<Path> file = new Lazy<>(Viewer::temporaryFile);

    Viewer(Editor editor) {
        this.editor = editor;
    }

    Optional<Page> show(GameReport report, Optional<ShownPlay> play) {
        if (editor.showsPages()) {
            return Optional.of(new Page(
                    play.isPresent() ? "Play" : "Report",
                    play.map(one -> HtmlReport.of(report, one)).orElseGet(() -> HtmlReport.of(report))));
        }
        String text = play.map(one -> TextReport.of(report, one))
                .orElseGet(() -> Headline.of(report).sentence() + "\n\n" + TextReport.of(report, false));
        if (editor.showsDocuments()) {
            Output.replace(file.get().toString(), text.getBytes(StandardCharsets.UTF_8));
            ShowDocumentParams params =
                    new ShowDocumentParams(file.get().toUri().toString());
            params.setTakeFocus(true);
            Editor.forget(editor.client().showDocument(params));
        } else {
            editor.client().showMessage(new MessageParams(MessageType.Info, text));
        }
        return Optional.empty();
    }

    private static Path temporaryFile() {
        try {
            Path made = Files.createTempFile("gdl-analyze-", ".txt");
            made.toFile().deleteOnExit();
            return made;
        } catch (IOException failure) {
            throw UserError.about("a temporary file", "write", failure);
        }
    }
}
