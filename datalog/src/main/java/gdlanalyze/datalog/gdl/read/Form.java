package gdlanalyze.datalog.gdl.read;

import gdlanalyze.datalog.lang.Span;
import java.util.List;

/** Text grouped by its brackets, before it is given a meaning. */
sealed interface Form {
    Span span();

    /** A symbol or variable, as it was spelled. */
    record Word(String text, Span span) implements Form {}

    /** What stands between a pair of brackets. */
    record Group(List<Form> items, Span span) implements Form {}
}
