package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.OptionalLong;

/** What the infix dialects have and GDL lacks, besides each {@link Operation}. Each is a name that no file can contain. */
public enum Builtin {
    EQUAL,
    RANGE,
    /** As the last condition of a rule: its second argument is the number of values that the first has. */
    COUNT;

    private final String symbol = Signature.generatedName("builtin", ordinal());

    public String symbol() {
        return symbol;
    }

    boolean names(Term term) {
        return term instanceof Struct struct && struct.name().equals(symbol);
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
