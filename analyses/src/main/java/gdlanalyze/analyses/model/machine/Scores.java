package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.OptionalInt;

/** Reads goal values, which to GDL are just symbols. */
public final class Scores {
    public static final int BEST = 100;
    public static final Struct WIN = Struct.of(String.valueOf(BEST));

    private Scores() {}

    /** The value as a number, in or out of range, if it is one. */
    public static OptionalInt number(Struct value) {
        String name = value.name();
        int first = name.startsWith("-") ? 1 : 0;
        boolean digits = value.arity() == 0 && name.length() > first && name.length() < 10;
        for (int i = first; digits && i < name.length(); i++) {
            digits = name.charAt(i) >= '0' && name.charAt(i) <= '9';
        }
        return digits ? OptionalInt.of(Integer.parseInt(name)) : OptionalInt.empty();
    }

    /** Whether the value is an integer from 0 to 100. */
    public static boolean isValid(Struct value) {
        return !value.name().startsWith("-") && number(value).orElse(Integer.MAX_VALUE) <= BEST;
    }
}
