package gdlanalyze.datalog.store;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers function symbols. Small integers, of which a data set may have millions, take no objects and no hashing. */
final class Functors {
    private static final int MAX_DIGITS = 7;
    private static final int SMALL = 1 << 22;

    private final Map<Signature, Integer> named = new HashMap<>();
    private final List<Signature> signatures = new ArrayList<>();
    // For each functor, its place in the signatures, or the complement of its value.
    private final IntArrayList meanings = new IntArrayList();
    // For each small integer, its functor plus one.
    private int[] ofInteger = new int[128];

    int count() {
        return meanings.size();
    }

    int number(String name, int arity) {
        int value =
                arity == 0 && name.length() <= MAX_DIGITS && TermOrder.isInteger(name) ? Integer.parseInt(name) : -1;
        if (value < 0 || value >= SMALL) {
            return named.computeIfAbsent(new Signature(name, arity), this::add);
        }
        if (value >= ofInteger.length) {
            ofInteger = Arrays.copyOf(ofInteger, 2 * Integer.highestOneBit(value));
        }
        if (ofInteger[value] == 0) {
            meanings.add(~value);
            ofInteger[value] = count();
        }
        return ofInteger[value] - 1;
    }

    Signature signature(int functor) {
        int meaning = meanings.get(functor);
        return meaning < 0 ? new Signature(Integer.toString(~meaning), 0) : signatures.get(meaning);
    }

    int compare(int left, int right) {
        int a = meanings.get(left);
        int b = meanings.get(right);
        return a < 0 && b < 0 ? Integer.compare(~a, ~b) : TermOrder.compare(signature(left), signature(right));
    }

    private int add(Signature signature) {
        meanings.add(signatures.size());
        signatures.add(signature);
        return count() - 1;
    }
}
