package gdlanalyze.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A file as an editor holds it. A place is named by the text that starts there. */
final class Buffer {
    private final Client client;
    private final String uri;
    private String text;
    private int version = 1;

    Buffer(Client client, Path file, String text) throws IOException {
        this.client = client;
        this.uri = Files.writeString(file, text).toUri().toString();
        this.text = text;
        client.tell(
                "textDocument/didOpen",
                Map.of("textDocument", Map.of("uri", uri, "languageId", "gdl", "version", version, "text", text)));
    }

    String uri() {
        return uri;
    }

    String text() {
        return text;
    }

    int version() {
        return version;
    }

    /** Sends just the change. */
    void replace(String old, String now) throws IOException {
        int start = offset(old);
        Object change =
                Map.of("range", Map.of("start", position(start), "end", position(start + old.length())), "text", now);
        text = text.substring(0, start) + now + text.substring(start + old.length());
        client.tell(
                "textDocument/didChange",
                Map.of("textDocument", Map.of("uri", uri, "version", ++version), "contentChanges", List.of(change)));
    }

    void apply(JsonNode edits) throws IOException {
        StringBuilder edited = new StringBuilder(text);
        edits.valueStream()
                .sorted(Comparator.comparingInt(edit -> -offset(edit.at("/range/start"))))
                .forEach(edit -> edited.replace(
                        offset(edit.at("/range/start")),
                        offset(edit.at("/range/end")),
                        edit.get("newText").asText()));
        replace(text, edited.toString());
    }

    /** Its part of an edit of the workspace. */
    void applyOwn(JsonNode edit) throws IOException {
        JsonNode own = edit.get("documentChanges")
                .valueStream()
                .filter(file -> file.at("/textDocument/uri").asText().equals(uri))
                .findFirst()
                .orElseThrow();
        assertThat(own.at("/textDocument/version").asInt()).isEqualTo(version);
        apply(own.get("edits"));
    }

    JsonNode ask(String method) throws IOException {
        return ask(method, "", Map.of()).get("result");
    }

    JsonNode ask(String method, String at) throws IOException {
        return ask(method, at, Map.of()).get("result");
    }

    /** A caret in {@code at} stands for the cursor, which is otherwise at its start. */
    JsonNode ask(String method, String at, Map<String, ?> more) throws IOException {
        Object position = position(offset(at.replace("^", "")) + Math.max(0, at.indexOf('^')));
        Map<String, Object> params = new HashMap<>(more);
        params.putAll(Map.of(
                "textDocument",
                Map.of("uri", uri),
                "position",
                position,
                "range",
                Map.of("start", position, "end", position)));
        return client.request("textDocument/" + method, params);
    }

    /** The first diagnostics of the present version that pass a test. */
    JsonNode diagnostics(Predicate<JsonNode> wanted) throws IOException {
        return client.await(message -> isOwn(message)
                        && message.at("/params/version").asInt() == version
                        && wanted.test(message.at("/params/diagnostics")))
                .at("/params/diagnostics");
    }

    JsonNode diagnostic(String rule) throws IOException {
        Predicate<JsonNode> isOfRule = one -> one.get("code").asText().equals(rule);
        return diagnostics(all -> all.valueStream().anyMatch(isOfRule))
                .valueStream()
                .filter(isOfRule)
                .findFirst()
                .orElseThrow();
    }

    boolean isOwn(JsonNode message) {
        return message.path("method").asText().equals("textDocument/publishDiagnostics")
                && message.at("/params/uri").asText().equals(uri);
    }

    /** The text of something that has a range. */
    String at(JsonNode ranged) {
        return text.substring(offset(ranged.at("/range/start")), offset(ranged.at("/range/end")));
    }

    String lineOf(JsonNode ranged) {
        return text.lines().toList().get(ranged.at("/range/start/line").asInt());
    }

    private int offset(String part) {
        assertThat(text).contains(part);
        return text.indexOf(part);
    }

    private int offset(JsonNode position) {
        int start = 0;
        for (int line = 0; line < position.get("line").asInt(); line++) {
            start = text.indexOf('\n', start) + 1;
        }
        return start + position.get("character").asInt();
    }

    private Map<String, Integer> position(int offset) {
        return Map.of(
                "line",
                (int) text.substring(0, offset)
                        .chars()
                        .filter(next -> next == '\n')
                        .count(),
                "character",
                offset - text.lastIndexOf('\n', offset - 1) - 1);
    }
}
