package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What the infix dialects have and GDL lacks. In the rules as read, each is a name that no file can contain. */
public enum Builtin {
    PLUS,
    MINUS,
    TIMES,
    LESS,
    AT_MOST,
    EQUAL,
    RANGE,
    /** Epilog's {@code countofall(template, goal, number)}. */
    COUNT,
    /** The head of an Epilog update rule, with the action and one of its effects. */
    UPDATE;

    private final String symbol = Signature.generatedName("builtin", ordinal());

    public String symbol() {
        return symbol;
    }

    boolean names(Term term) {
        return term instanceof Struct struct && struct.name().equals(symbol);
    }

    /** The operation or comparison of numbers that a term names. */
    static Optional<Builtin> arithmetic(Term term) {
        return Stream.of(PLUS, MINUS, TIMES, LESS, AT_MOST)
                .filter(builtin -> builtin.names(term))
                .findFirst();
    }

    boolean compares() {
        return this == LESS || this == AT_MOST;
    }

    /** The result of an operation; for a comparison, 1 if it holds and otherwise 0. */
    long apply(long left, long right) {
        return switch (this) {
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            default -> left < right || (this == AT_MOST && left == right) ? 1 : 0;
        };
    }

    static OptionalLong number(Term term) {
        String name = term.toString();
        return name.length() < 10 && TermOrder.isInteger(name)
                ? OptionalLong.of(Long.parseLong(name))
                : OptionalLong.empty();
    }

    static Struct constant(long number) {
        return Struct.of(Long.toString(number));
    }
}
