package gdlanalyze.cli.io;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The streams of the process, and whether a person is watching them. */
public record Terminal(InputStream in, OutputStream out, PrintWriter err, boolean colour, boolean liveProgress) {
    /** Java cannot ask whether one stream is a terminal, so the launcher does that and passes the answers on. */
    public static Terminal ofProcess() {

        boolean capable = !"dumb".equals(System.getenv("TERM"));
        boolean outWatched = Boolean.getBoolean("gdlanalyze.stdoutIsTerminal");
        boolean errWatched = Boolean.getBoolean("gdlanalyze.stderrIsTerminal");
        boolean colourWanted =
                Objects.requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty();
        return new Terminal(
                System.in,
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
                new PrintWriter(
                        new OutputStreamWriter(new FileOutputStream(FileDescriptor.err), StandardCharsets.UTF_8), true),
                capable && outWatched && colourWanted,
                capable && errWatched);
    }

    /** Whether a person types the input, and reads the output. */
    @SuppressWarnings("SystemConsoleNull") // It is null for a pipe on every JDK, given this property.
    public boolean interactive() {
        System.setProperty("jdk.console", "java.base");
        return in.equals(System.in) && System.console() != null;
    }

    /** Tells the user of a problem. Control characters, which may come from a file, are not passed on. */
    public void complain(String message) {
        err.println("gdl-analyze: " + printable(message));
        err.flush();
    }

    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }
}
