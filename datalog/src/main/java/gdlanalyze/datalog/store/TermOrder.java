package gdlanalyze.datalog.store;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The order of terms: integers first, by value, then the rest by name, arity and arguments. */
public final class TermOrder {
    private TermOrder() {}

    public static int compare(Term left, Term right) {
        if (!(left instanceof Struct a && right instanceof Struct b)) {
            return left.toString().compareTo(right.toString());
        }
        int order = compare(a.signature(), b.signature());
        for (int i = 0; order == 0 && i < a.arity(); i++) {
            order = compare(a.arg(i), b.arg(i));
        }
        return order;
    }

    /** The terms as a new list, in this order. */
    public static <T extends Term> List<T> sorted(Collection<T> terms) {
        List<T> sorted = new ArrayList<>(terms);
        sorted.sort(TermOrder::compare);
        return sorted;
    }

    /** Whether a name is an integer in its shortest form, of any size. */
    public static boolean isInteger(String name) {
        int first = name.startsWith("-") ? 1 : 0;
        for (int i = first; i < name.length(); i++) {
            if (name.charAt(i) < '0' || name.charAt(i) > '9') {
                return false;
            }
        }
        return name.length() > first && (name.charAt(first) != '0' || name.length() == 1);
    }

    public static int compare(Signature left, Signature right) {
        String a = left.name();
        String b = right.name();
        boolean leftInteger = left.arity() == 0 && isInteger(a);
        if (leftInteger != (right.arity() == 0 && isInteger(b))) {
            return leftInteger ? -1 : 1;
        }
        if (!leftInteger) {
            return a.equals(b) ? Integer.compare(left.arity(), right.arity()) : a.compareTo(b);
        }
        int sign = a.startsWith("-") ? -1 : 1;
        if (a.startsWith("-") != b.startsWith("-")) {
            return sign;
        }
        return sign * (a.length() == b.length() ? a.compareTo(b) : Integer.compare(a.length(), b.length()));
    }
}
