package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;
import java.util.List;
import java.util.function.Consumer;

/** Text grouped as prefix GDL groups it, before it is given a meaning. Infix text is put into this form too. */
public sealed interface Form {
    Span span();

    /** Visits this form and then each one inside it, in the order of the text. */
    default void forEach(Consumer<Form> visitor) {
        visitor.accept(this);
        if (this instanceof Group group) {
            group.items().forEach(item -> item.forEach(visitor));
        }
    }

    /** A symbol or variable, as it was spelled. */
    record Word(String text, Span span) implements Form {}

    /** What stands between a pair of brackets. */
    record Group(List<Form> items, Span span) implements Form {}
}
