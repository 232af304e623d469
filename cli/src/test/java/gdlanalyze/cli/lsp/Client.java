package gdlanalyze.cli.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Speaks to the built server over its standard streams, with no code in common with it. Anything there but a framed message fails. */
final class Client implements AutoCloseable {
    static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern HEADER = Pattern.compile("Content-Length: (\\d+)\r\n\r\n");

    private final Process server;
    private final Path log;
    private final List<JsonNode> received = new ArrayList<>();
    private int requests;

    Client(Path folder) throws IOException {
        log = Files.createTempFile(folder, "server", ".log");
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        System.getProperty("gdl.jar", "target/gdl-analyze.jar"),
                        "lsp",
                        "--stdio",
                        "--effort",
                        "0.3")
                .redirectError(log.toFile())
                .start();
    }

    /** Reads JSON in which a backtick stands for a quotation mark. */
    static JsonNode json(String text) throws IOException {
        return JSON.readTree(text.replace('`', '"'));
    }

    JsonNode initialize(String params) throws IOException {
        JsonNode answer = request("initialize", json(params));
        tell("initialized", Map.of());
        return answer;
    }

    void write(String raw) throws IOException {
        server.getOutputStream().write(raw.getBytes(StandardCharsets.UTF_8));
        server.getOutputStream().flush();
    }

    void frame(String content) throws IOException {
        write("Content-Length: " + content.getBytes(StandardCharsets.UTF_8).length + "\r\n\r\n" + content);
    }

    void tell(String method, Object params) throws IOException {
        frame(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "method", method, "params", params)));
    }

    /** The whole answer, with its result or its error. */
    JsonNode request(String method, Object params) throws IOException {
        int id = ++requests;
        frame(JSON.writeValueAsString(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params)));
        return await(message -> !message.has("method") && message.path("id").asInt() == id);
    }

    /** The first message that fits, among those that have come or will. The server's own requests are granted. */
    JsonNode await(Predicate<JsonNode> wanted) throws IOException {
        for (int at = 0; ; at++) {
            if (at == received.size()) {
                received.add(read());
            }
            if (wanted.test(received.get(at))) {
                return received.get(at);
            }
        }
    }

    List<JsonNode> received() {
        return received;
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    int exitStatus() throws InterruptedException {
        return server.waitFor();
    }

    void hangUp() throws IOException {
        server.getOutputStream().close();
    }

    private JsonNode read() throws IOException {
        StringBuilder header = new StringBuilder();
        while (header.indexOf("\r\n\r\n") < 0) {
            int next = server.getInputStream().read();
            assertThat(next).as(() -> "the server has ended after " + received).isNotNegative();
            header.append((char) next);
        }
        assertThat(header).matches(HEADER);
        JsonNode message = JSON.readTree(server.getInputStream()
                .readNBytes(Integer.parseInt(HEADER.matcher(header).replaceAll("$1"))));
        if (message.has("method") && message.has("id")) {
            frame("{\"jsonrpc\":\"2.0\",\"id\":" + message.get("id") + ",\"result\":null}");
        }
        return message;
    }

    @Override
    public void close() {
        server.destroyForcibly();
    }
}
