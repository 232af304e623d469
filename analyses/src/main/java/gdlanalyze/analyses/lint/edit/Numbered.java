package gdlanalyze.analyses.lint.edit;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.Optional;
import java.util.OptionalInt;

/** A constant that ends in a number, such as {@code 7} or {@code s12}. */
public record Numbered(String stem, int number) {
    private static final int MAX_DIGITS = 8;

    public static Optional<Numbered> of(Term term) {
        if (!(term instanceof Struct constant) || constant.arity() > 0) {
            return Optional.empty();
        }
        String name = constant.name();
        int start = name.length();
        while (start > 0 && name.charAt(start - 1) >= '0' && name.charAt(start - 1) <= '9') {
            start--;
        }
        int digits = name.length() - start;
        return digits == 0 || digits > MAX_DIGITS || (digits > 1 && name.charAt(start) == '0') || name.startsWith("-")
                ? Optional.empty()
                : Optional.of(new Numbered(name.substring(0, start), Integer.parseInt(name, start, name.length(), 10)));
    }

    /** How much higher the second is, if both are numbered on one stem. */
    public static OptionalInt distance(Term from, Term to) {
        Numbered low = of(from).orElse(null);
        Numbered high = of(to).orElse(null);
        return low != null && high != null && low.stem.equals(high.stem)
                ? OptionalInt.of(high.number - low.number)
                : OptionalInt.empty();
    }

    /** The constant that is so much higher; none below zero. */
    public static Optional<Struct> shift(Term term, int by) {
        return of(term).filter(one -> one.number + by >= 0).map(one -> Struct.of(one.stem + (one.number + by)));
    }
}
