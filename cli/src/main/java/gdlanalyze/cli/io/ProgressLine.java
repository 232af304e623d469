package gdlanalyze.cli.io;

import java.io.IOException;
import java.time.Duration;

/** Says on standard error what long work is doing: on a terminal in one line that is rewritten, elsewhere now and then. */
public final class ProgressLine implements AutoCloseable {
    private static final long TERMINAL_MILLIS = 1000;
    private static final long LOG_MILLIS = 15_000;
    private static final int WIDTH = 78;

    private final Terminal terminal;
    private final Thread ticker = new Thread(this::tick, "progress");
    private final long start = System.nanoTime();
    private volatile String status = "";
    private boolean showing;
    private boolean closed;

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        ticker.setDaemon(true);
        ticker.start();
    }

    public void set(String next) {
        status = next;
    }

    /** Writes something. */
    @FunctionalInterface
    public interface Writing {
        void run() throws IOException;
    }

    /** Keeps the line out of the way while something else is written. */
    public synchronized void whileHidden(Writing writing) throws IOException {
        erase();
        writing.run();
    }

    public synchronized void complain(String message) {
        erase();
        terminal.complain(message);
    }

    @Override
    public synchronized void close() {
        closed = true;
        erase();
        ticker.interrupt();
    }

    private void tick() {
        try {
            while (true) {
                Thread.sleep(terminal.liveProgress() ? TERMINAL_MILLIS : LOG_MILLIS);
                show();
            }
        } catch (InterruptedException done) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void show() {
        if (closed || status.isEmpty()) {
            return;
        }
        String line = Terminal.printable(status) + " ("
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s)";
        if (terminal.liveProgress()) {
            terminal.err()
                    .print("\r\u001B[K"
                            + (line.length() > WIDTH ? "..." + line.substring(line.length() - WIDTH + 3) : line));
            showing = true;
        } else {
            terminal.err().println(line);
        }
        terminal.err().flush();
    }

    private void erase() {
        if (showing) {
            terminal.err().print("\r\u001B[K");
            terminal.err().flush();
            showing = false;
        }
    }
}
