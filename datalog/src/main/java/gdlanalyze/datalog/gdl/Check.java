package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;
import java.util.List;

/**
 * The name of a lint rule. Those that reading and validating report are here; every other rule makes its own.
 *
 * @param id as in {@code dead-rule}; it is part of the interface, so it never changes
 */
public record Check(String id, Group group) implements Comparable<Check> {
    public static final Check SYNTAX_ERROR = new Check("syntax-error", Group.VALIDITY);
    public static final Check MISSING_KEYWORD = new Check("missing-keyword", Group.VALIDITY);
    public static final Check KEYWORD_MISUSE = new Check("keyword-misuse", Group.VALIDITY);
    public static final Check KEYWORD_DEPENDENCY = new Check("keyword-dependency", Group.VALIDITY);
    public static final Check UNSAFE_VARIABLE = new Check("unsafe-variable", Group.VALIDITY);
    public static final Check UNSTRATIFIED_NEGATION = new Check("unstratified-negation", Group.VALIDITY);
    public static final Check UNBOUNDED_RECURSION = new Check("unbounded-recursion", Group.VALIDITY);
    public static final Check LIMIT_EXCEEDED = new Check("limit-exceeded", Group.VALIDITY);

    // The readers of the infix dialects report these too.
    public static final Check NONSTANDARD_SYNTAX = new Check("nonstandard-syntax", Group.PORTABILITY);
    public static final Check LITERAL_ORDER = new Check("literal-order", Group.PORTABILITY);
    public static final Check FLUENT_RELATION_MIXUP = new Check("fluent-relation-mixup", Group.SLIP);
    public static final Check SORT_MISMATCH = new Check("sort-mismatch", Group.SLIP);
    public static final Check MOVE_NEVER_LEGAL = new Check("move-never-legal", Group.DEAD_CODE);

    public static final Check INVALID_CLAIM = new Check("invalid-claim", Group.VALIDITY);

    /** Those of {@link Group#VALIDITY}. */
    public static final List<Check> VALIDITY = List.of(
            SYNTAX_ERROR,
            MISSING_KEYWORD,
            KEYWORD_MISUSE,
            KEYWORD_DEPENDENCY,
            UNSAFE_VARIABLE,
            UNSTRATIFIED_NEGATION,
            UNBOUNDED_RECURSION,
            LIMIT_EXCEEDED,
            INVALID_CLAIM);

    /** The kinds of mistake, in the order in which they are listed. */
    public enum Group {
        /** An error here means that the file is no valid game, or no valid spec. */
        VALIDITY,
        /** Other players may misread it. */
        PORTABILITY,
        /** It is probably a slip. */
        SLIP,
        DEAD_CODE,
        BROKEN_PLAY,
        /** It is about a comment that suppresses findings. */
        COMMENT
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

    @Override
    public int compareTo(Check other) {
        return group == other.group ? id.compareTo(other.id) : group.compareTo(other.group);
    }

    // Written out because the generated methods link slowly, and every run needs these.
    @Override
    public boolean equals(Object other) {
        return other instanceof Check that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
