package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;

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

    /** Its first word, in lower case; empty if it starts with a bracket or is empty. */
    default String name() {
        Form first = this instanceof Group group && !group.items().isEmpty()
                ? group.items().get(0)
                : this;
        return first instanceof Word word ? word.text().toLowerCase(Locale.ROOT) : "";
    }

    /** What follows its {@link #name}. */
    default List<Form> args() {
        return this instanceof Group group ? group.items().stream().skip(1).toList() : List.of();
    }

    default Term asTerm() {
        return name().startsWith("?")
                ? new Variable(name())
                : new Struct(name(), args().stream().map(Form::asTerm).toList());
    }

    /** In prefix form and on one line, as it was spelled. */
    default String written() {
        return this instanceof Group group
                ? group.items().stream().map(Form::written).collect(Collectors.joining(" ", "(", ")"))
                : ((Word) this).text();
    }

    /** A symbol or variable, as it was spelled. */
    record Word(String text, Span span) implements Form {}

    /** What stands between a pair of brackets. */
    record Group(List<Form> items, Span span) implements Form {}
}
