package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.Span;

/** Something in an infix file has no meaning in GDL. */
public final class Untranslatable extends RuntimeException {
    private final transient Diagnostic diagnostic;

    public Untranslatable(Diagnostic diagnostic) {
        super(diagnostic.message(), null, false, false);
        this.diagnostic = diagnostic;
    }

    public static Untranslatable syntax(Span span, String message) {
        return new Untranslatable(Check.SYNTAX_ERROR.error(span, message));
    }

    static Untranslatable limit(Span span, String message) {
        return new Untranslatable(Check.LIMIT_EXCEEDED.error(span, message));
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
