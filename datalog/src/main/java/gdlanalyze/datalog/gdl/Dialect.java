package gdlanalyze.datalog.gdl;

import java.util.Locale;

/** The notations in which games are written. */
public enum Dialect {
    /** Prefix GDL. */
    KIF,
    /** The same language in the spelling of Stanford's HRF, of ASP or of Prolog. */
    INFIX,
    /** Stanford's dialect with update rules, in which one role moves at a time. */
    EPILOG;

    /** The name in reports and on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public char commentMark() {
        return this == KIF ? ';' : '%';
    }
}
