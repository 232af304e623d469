package gdlanalyze.datalog.store;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.Map;

/** Lays out the working memory of one rule: a register for each variable, ground term and intermediate value. */
public final class Registers {
    private final TermTable terms;
    private final Map<Term, Integer> places = new HashMap<>();
    private final IntArrayList initial = new IntArrayList();

    public Registers(TermTable terms) {
        this.terms = terms;
    }

    public TermTable terms() {
        return terms;
    }

    /** The register of a variable or a ground term. */
    public int of(Term leaf) {
        Integer known = places.get(leaf);
        if (known != null) {
            return known;
        }
        initial.add(leaf instanceof Variable ? 0 : terms.intern(leaf));
        places.put(leaf, initial.size() - 1);
        return initial.size() - 1;
    }

    /** A register that nothing else uses. */
    public int temporary() {
        initial.add(0);
        return initial.size() - 1;
    }

    public int count() {
        return initial.size();
    }

    /** Fresh memory, with the ground terms in place. */
    public int[] allocate() {
        return initial.toArray();
    }
}
