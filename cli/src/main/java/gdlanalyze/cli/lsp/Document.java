package gdlanalyze.cli.lsp;

import com.github.difflib.DiffUtils;
import gdlanalyze.cli.io.Sources;
import gdlanalyze.datalog.gdl.SourceText;
import gdlanalyze.datalog.lang.Span;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextEdit;

/**
 * One version of a file. The protocol counts lines from 0 and columns in UTF-16 units, where a span counts both from 1 and columns in characters.
 *
 * @param version absent if the editor has not opened the file, so that it was read from disk
 */
record Document(String uri, Optional<Integer> version, SourceText text) {
    private static final Pattern LINE = Pattern.compile("[^\\r\\n]*(\\r\\n|\\r|\\n)|[^\\r\\n]+");

    /** An editor does not show a byte order mark, and so does not count it. */
    static Document read(Path file) {
        return new Document(
                file.toUri().toString(),
                Optional.empty(),
                new SourceText(Sources.readGame(file.toString()).text().replaceFirst("^\uFEFF", "")));
    }

    String source() {
        return text.text();
    }

    /** None for a buffer that has not been saved. */
    Optional<Path> file() {
        try {
            return uri.startsWith("file:") ? Optional.of(Path.of(URI.create(uri))) : Optional.empty();
        } catch (IllegalArgumentException notLocal) {
            return Optional.empty();
        }
    }

    String path() {
        return file().map(Path::toString).orElse(uri);
    }

    boolean isSameAs(Document other) {
        return uri.equals(other.uri) && version.equals(other.version) && source().equals(other.source());
    }

    Document edited(int newVersion, TextDocumentContentChangeEvent change) {
        Range range = change.getRange();
        int start = range == null ? 0 : offset(range.getStart());
        int end = range == null ? source().length() : Math.max(start, offset(range.getEnd()));
        return new Document(
                uri,
                Optional.of(newVersion),
                new SourceText(source().substring(0, start) + change.getText() + source().substring(end)));
    }

    /** A position beyond its line stands for the end of that, as the protocol says. */
    int offset(Position position) {
        int line = Math.max(0, position.getLine());
        if (line >= text.lines()) {
            return source().length();
        }
        int start = text.offset(line + 1, 1);
        return start
                + Math.max(
                        0,
                        Math.min(
                                position.getCharacter() - mark(line + 1),
                                text.line(line + 1).length()));
    }

    Span point(Position position) {
        int line = Math.max(0, Math.min(position.getLine(), text.lines() - 1)) + 1;
        int column = source().codePointCount(text.offset(line, 1), offset(position)) + 1;
        return new Span(line, column, line, column);
    }

    Range range(Span span) {
        return new Range(position(span.line(), span.column()), position(span.endLine(), span.endColumn()));
    }

    private Position position(int line, int column) {
        if (line > text.lines()) {
            return position(text.lines(), Integer.MAX_VALUE);
        }
        String whole = text.line(line);
        return new Position(
                line - 1,
                mark(line)
                        + whole.offsetByCodePoints(0, Math.min(column - 1, whole.codePointCount(0, whole.length()))));
    }

    /** A byte order mark that an editor does send takes a column of the protocol, but none of a span. */
    private int mark(int line) {
        return line == 1 ? text.offset(1, 1) : 0;
    }

    /** The edits of whole lines that lead to another text. */
    List<TextEdit> editsTo(String other) {
        return DiffUtils.diff(lines(source()), lines(other)).getDeltas().stream()
                .map(delta -> {
                    int first = delta.getSource().getPosition();
                    return new TextEdit(
                            new Range(
                                    startOf(first),
                                    startOf(first + delta.getSource().size())),
                            String.join("", delta.getTarget().getLines()));
                })
                .toList();
    }

    private Position startOf(int line) {
        return line < text.lines() ? new Position(line, 0) : position(line + 1, 1);
    }

    private static List<String> lines(String source) {
        return LINE.matcher(source).results().map(MatchResult::group).toList();
    }
}
