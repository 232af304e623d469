package gdlanalyze.analyses.infer.types;

import gdlanalyze.datalog.lang.Signature;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can stand at each argument of each fluent, move, percept, relation and nested function. Nothing that occurs is missed. */
public record Sorts(List<Sort> sorts, List<Profile> profiles) {
    /**
     * Arguments that pass their values to each other.
     *
     * @param name no other sort has it
     * @param domain what people call its values. Sorts with equal values share it, unless the author has a name for each
     * @param values constants and functions, in the order of {@code orderedBy} if there is one
     * @param unbounded whether other terms can stand there too, because they nest too deeply to list
     */
    public record Sort(
            String name,
            String domain,
            List<Signature> values,
            boolean unbounded,
            Optional<Order> orderedBy,
            List<Slot> slots) {
        private static final int INLINE = 4;

        /** Its domain, or its values if they are few and it has no telling name. */
        String label(boolean named) {
            return named || unbounded || values.size() > INLINE
                    ? domain
                    : values.stream().map(Sorts::show).collect(Collectors.joining(", ", "{", "}"));
        }
    }

    /** What a name is used as. */
    public enum Kind {
        FLUENT,
        MOVE,
        PERCEPT,
        FUNCTION,
        RELATION
    }

    /**
     * One argument of a name.
     *
     * @param values those of its sort that can stand here
     * @param label the sort, for people
     */
    public record Argument(Sort sort, List<Signature> values, String label) {}

    /** A name and its arguments. */
    public record Profile(Kind kind, Signature name, List<Argument> arguments) {
        /** Such as {@code cell: index × index × {b, o, x}}. */
        @Override
        public String toString() {
            return name.name()
                    + arguments.stream()
                            .map(Argument::label)
                            .collect(Collectors.joining(" × ", arguments.isEmpty() ? "" : ": ", ""));
        }
    }

    /** A constant, or a function with its arity. */
    public static String show(Signature value) {
        return value.arity() == 0 ? value.name() : value.toString();
    }
}
