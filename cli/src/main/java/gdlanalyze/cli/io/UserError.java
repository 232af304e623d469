package gdlanalyze.cli.io;

import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.datalog.souffle.SouffleUnavailable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** The command cannot be carried out as given. The message is for the user, and the exit status is 2. */
public final class UserError extends RuntimeException {
    public UserError(String message) {
        super(message, null, false, false);
    }

    /** A file could not be read or written. */
    public static UserError about(Object file, String action, IOException cause) {
        String reason = cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof FileSystemException system && system.getReason() != null) {
            reason = system.getReason();
        }
        return new UserError(file + ": cannot " + action + ": " + reason);
    }

    /** One line for a failure, in place of a stack trace. */
    public static String describe(Throwable failure) {
        if (failure instanceof UserError || failure instanceof Refusal || failure instanceof SouffleUnavailable) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "memory ran out; give Java more, as in GDL_ANALYZE_OPTS=-Xmx8g";
        }
        StackTraceElement[] trace = failure.getStackTrace();
        String where = trace.length == 0 ? "" : " (" + trace[0].getFileName() + ":" + trace[0].getLineNumber() + ")";
        return "internal error, please report it: " + failure + where;
    }
}
