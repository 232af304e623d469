package gdlanalyze.cli.protocol;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import gdlanalyze.analyses.model.work.Workers;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Serves a {@link PlayerService} over HTTP. A message that cannot be answered gets status 400 or 413, and the reason. */
public final class PlayerServer implements AutoCloseable {
    static final String CONTENT_TYPE = "text/acl";
    static final int MAX_BYTES = 8 << 20;

    // Enough to answer INFO and ABORT while a move is being thought about, and while some clients stall.
    private static final int THREADS = 32;
    private static final int MAX_REASON = 500;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Workers::newThread);
    private final PlayerService service;
    private final Consumer<String> log;

    public PlayerServer(InetSocketAddress address, PlayerService service, Consumer<String> log) throws IOException {
        // The JDK's server takes its limits from properties. By default it waits for the rest of a request without end.
        System.setProperty("sun.net.httpserver.maxReqTime", "20");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        this.service = service;
        this.log = log;
        this.server = HttpServer.create(address, 0);
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    private void handle(HttpExchange exchange) {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readNBytes(MAX_BYTES + 1);
            if (body.length > MAX_BYTES) {
                refuse(
                        exchange,
                        HttpURLConnection.HTTP_ENTITY_TOO_LARGE,
                        "the message is larger than " + (MAX_BYTES >> 20) + " MB");
            } else {
                answer(exchange, body);
            }
        } catch (IOException dropped) {
            log.accept("a connection was dropped: " + dropped.getMessage());
        }
    }

    private void answer(HttpExchange exchange, byte[] body) throws IOException {
        String answer;
        try {
            answer = switch (exchange.getRequestMethod()) {
                case "OPTIONS" -> "";
                case "GET" ->
                    service.answer(URLDecoder.decode(
                            exchange.getRequestURI().toString().substring(1), StandardCharsets.UTF_8));
                case "POST" -> service.answer(new String(body, StandardCharsets.UTF_8));
                default -> throw new IllegalArgumentException("expected POST, GET or OPTIONS");
            };
        } catch (IllegalArgumentException bad) {
            refuse(exchange, HttpURLConnection.HTTP_BAD_REQUEST, String.valueOf(bad.getMessage()));
            return;
        } catch (RuntimeException | VirtualMachineError fault) {
            refuse(exchange, HttpURLConnection.HTTP_INTERNAL_ERROR, "internal error, please report it: " + fault);
            return;
        }
        send(exchange, HttpURLConnection.HTTP_OK, answer);
    }

    private void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        String brief = reason.length() > MAX_REASON ? reason.substring(0, MAX_REASON) + "..." : reason;
        log.accept("refused a message: " + brief);
        send(exchange, status, "error: " + brief);
    }

    private static void send(HttpExchange exchange, int status, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", CONTENT_TYPE);
        // Some game managers run in a browser.
        headers.set("Access-Control-Allow-Origin", "*");
        headers.set("Access-Control-Allow-Methods", "POST, GET, OPTIONS");
        headers.set("Access-Control-Allow-Headers", "Content-Type");
        exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
        exchange.getResponseBody().write(bytes);
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
