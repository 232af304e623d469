package gdlanalyze.datalog.gdl;

import java.util.Locale;

/** How sure and how serious a finding is, most serious first. */
public enum Severity {
    ERROR,
    WARNING,
    NOTE;

    /** The name in reports and on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean isAtLeast(Severity threshold) {
        return compareTo(threshold) <= 0;
    }
}
