package gdlanalyze.datalog.engine;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermTable;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds, among many atoms of one relation, those whose symbols fit some rows. Repeated variables are not compared. */
final class AtomIndex {
    /** Where an atom has symbols: for each argument in the order of the text, the arity there, or -1 for a variable. */
    private final Map<IntArrayList, Map<IntArrayList, IntArrayList>> byShape = new LinkedHashMap<>();

    private final TermTable terms;

    AtomIndex(List<Struct> atoms, TermTable terms) {
        this.terms = terms;
        for (int number = 0; number < atoms.size(); number++) {
            IntArrayList shape = new IntArrayList();
            IntArrayList functors = new IntArrayList();
            atoms.get(number)
                    .args()
                    .forEach(arg -> arg.forEachPart(part -> {
                        shape.add(part instanceof Struct struct ? struct.arity() : -1);
                        if (part instanceof Struct struct) {
                            functors.add(terms.functor(struct.signature()));
                        }
                    }));
            byShape.computeIfAbsent(shape, unused -> new HashMap<>())
                    .computeIfAbsent(functors, unused -> new IntArrayList())
                    .add(number);
        }
    }

    /** The number of lookups that one row takes. */
    int shapes() {
        return byShape.size();
    }

    /** The numbers, in order, of the atoms that fit one of the rows from {@code from} up to {@code to}. */
    int[] fitting(Relation relation, int from, int to) {
        Set<IntArrayList> found = Collections.newSetFromMap(new IdentityHashMap<>());
        IntArrayList functors = new IntArrayList();
        byShape.forEach((shape, atoms) -> {
            for (int row = from; row < to; row++) {
                functors.elementsCount = 0;
                int at = 0;
                for (int column = 0; column < relation.arity() && at >= 0; column++) {
                    at = read(relation.get(row, column), shape, at, functors);
                }
                IntArrayList fitting = at < 0 ? null : atoms.get(functors);
                if (fitting != null) {
                    found.add(fitting);
                }
            }
        });
        return found.stream()
                .flatMapToInt(numbers -> Arrays.stream(numbers.toArray()))
                .sorted()
                .toArray();
    }

    /** Adds the symbols of a term that the shape has from {@code at} on. Gives the place after them, or -1 if it has another shape. */
    private int read(int term, IntArrayList shape, int at, IntArrayList functors) {
        int arity = shape.get(at);
        if (arity < 0) {
            return at + 1;
        }
        functors.add(terms.functorOf(term));
        int next = arity == terms.arityOf(term) ? at + 1 : -1;
        for (int i = 0; i < arity && next >= 0; i++) {
            next = read(terms.arg(term, i), shape, next, functors);
        }
        return next;
    }
}
