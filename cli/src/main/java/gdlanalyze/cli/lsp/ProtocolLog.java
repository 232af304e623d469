package gdlanalyze.cli.lsp;

import gdlanalyze.cli.io.Terminal;
import gdlanalyze.cli.io.UserError;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/** Puts what LSP4J logs, such as a malformed message, on standard error as one line each, with no stack trace. */
final class ProtocolLog extends Handler implements AutoCloseable {
    private final Logger logger = Logger.getLogger("org.eclipse.lsp4j");
    private final Terminal terminal;

    ProtocolLog(Terminal terminal) {
        this.terminal = terminal;
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
    }

    /** The answer to a request that failed. */
    ResponseError answerTo(Throwable thrown) {
        Throwable failure =
                thrown instanceof CompletionException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        return failure instanceof ResponseErrorException refusal
                ? refusal.getResponseError()
                : new ResponseError(
                        failure instanceof UserError
                                ? ResponseErrorCode.RequestFailed
                                : ResponseErrorCode.InternalError,
                        UserError.describe(failure),
                        null);
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
            Optional<String> cause = Optional.ofNullable(entry.getThrown())
                    .map(Throwable::getMessage)
                    .filter(message -> !message.equals(entry.getMessage()));
            terminal.complain(
                    (entry.getMessage() + cause.map(message -> ": " + message).orElse("")).replaceAll("\\s+", " "));
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        logger.removeHandler(this);
    }
}
