package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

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
    CASE_MISMATCH,
    ARITY_MISMATCH,
    NONSTANDARD_SYNTAX,
    LITERAL_ORDER,
    UNDEFINED_RELATION,
    FLUENT_RELATION_MIXUP,
    SINGLETON_VARIABLE,
    MISSING_QUESTION_MARK,
    IMPOSSIBLE_CONSTANT,
    SORT_MISMATCH,
    DUPLICATE_LITERAL,
    DUPLICATE_RULE,
    ROLE_ASYMMETRY,
    COUNTER_OVERFLOW,
    AMBIGUOUS_CELL,
    DEAD_RULE,
    UNUSED_RELATION,
    FLUENT_NEVER_TRUE,
    UNREAD_FLUENT,
    MOVE_NEVER_LEGAL,
    UNREACHABLE_GOAL,
    DEADLOCK,
    ENDLESS_PLAY,
    GOAL_MISSING,
    GOAL_AMBIGUOUS,
    GOAL_RANGE,
    UNWINNABLE,
    UNDECLARED_FLUENT,
    UNDECLARED_MOVE,
    UNKNOWABLE_MOVE,
    UNUSED_SUPPRESSION;

    public static Optional<Check> withId(String id) {
        return Arrays.stream(values()).filter(check -> check.id().equals(id)).findFirst();
    }

    /** Whether an error of this rule means that the file is no valid game. */
    public boolean concernsValidity() {
        return compareTo(LIMIT_EXCEEDED) <= 0;
    }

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
