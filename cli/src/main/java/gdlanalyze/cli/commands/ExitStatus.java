package gdlanalyze.cli.commands;

/** What the process tells its caller. */
public final class ExitStatus {
    public static final int CLEAN = 0;
    /** A finding is at least as severe as {@code --fail-on}. */
    public static final int FINDINGS = 1;
    /** Wrong usage, a file that cannot be read or written, or an internal error. */
    public static final int TROUBLE = 2;

    private ExitStatus() {}
}
