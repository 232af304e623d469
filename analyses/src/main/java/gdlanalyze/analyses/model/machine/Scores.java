package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import java.util.List;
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

    /** The score that a role's goal values give, if they are one valid number. */
    public static OptionalInt clear(List<Struct> values) {
        return values.size() == 1 && isValid(values.get(0)) ? number(values.get(0)) : OptionalInt.empty();
    }

    /** Whether the value is an integer from 0 to 100. */
    public static boolean isValid(Struct value) {
        return !value.name().startsWith("-") && number(value).orElse(Integer.MAX_VALUE) <= BEST;
    }
}
