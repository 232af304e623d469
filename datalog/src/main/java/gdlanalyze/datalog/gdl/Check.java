package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;
import java.util.Locale;

/** The lint rules. Their ids are part of the interface, so a constant is never renamed. */
public enum Check {
    SYNTAX_ERROR,
    MISSING_KEYWORD,
    KEYWORD_MISUSE,
    KEYWORD_DEPENDENCY,
    UNSAFE_VARIABLE,
    UNSTRATIFIED_NEGATION,
    UNBOUNDED_RECURSION,
    LIMIT_EXCEEDED,
    UNDEFINED_RELATION,
    DEAD_RULE,
    UNUSED_RELATION,
    FLUENT_NEVER_TRUE,
    MOVE_NEVER_LEGAL,
    DEADLOCK,
    ENDLESS_PLAY,
    GOAL_MISSING,
    GOAL_AMBIGUOUS,
    GOAL_RANGE,
    UNWINNABLE,
    UNDECLARED_FLUENT,
    UNDECLARED_MOVE;

    /** The name in reports, such as {@code dead-rule}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Diagnostic error(Span span, String message) {
        return new Diagnostic(this, Severity.ERROR, span, message);
    }

    public Diagnostic warning(Span span, String message) {
        return new Diagnostic(this, Severity.WARNING, span, message);
    }

    public Diagnostic note(Span span, String message) {
        return new Diagnostic(this, Severity.NOTE, span, message);
    }
}
