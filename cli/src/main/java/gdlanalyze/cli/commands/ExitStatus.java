package gdlanalyze.cli.commands;

import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.cli.io.UserError;
import gdlanalyze.datalog.souffle.SouffleUnavailable;

/** What the process tells its caller. */
public final class ExitStatus {
    public static final int CLEAN = 0;
    /** A finding is at least as severe as {@code --fail-on}. */
    public static final int FINDINGS = 1;
    /** Wrong usage, a file that cannot be read or written, or an internal error. */
    public static final int TROUBLE = 2;

    private ExitStatus() {}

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
