package gdlanalyze.datalog.store;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Finds the rows of a relation by known parts of an atom, even parts inside nested terms. For {@code (true (cell ?x ?y
 * b))} with {@code ?x} known, it holds only the {@code cell} rows, chained by their first and third arguments. Chains
 * run from the newest row to the oldest and may hold other keys too, so the caller must still match each row.
 */
public final class Index {
    /** Ends a chain. */
    public static final int END = -1;

    private static final Variable KEY = new Variable("key");
    private static final Variable FREE = new Variable("free");
    private static final int UNFIT = -2;

    private final Relation relation;
    private final Matcher matcher;
    private final int[] registers;
    private final int[] keyRegisters;
    private int[] heads = {END};
    private int[] links = new int[0];
    private int indexed;
    private int entries;

    Index(Relation relation, Struct shape, TermTable terms) {
        this.relation = relation;
        Registers layout = new Registers(terms);
        IntArrayList keys = new IntArrayList();
        Struct numbered = shape.substitute(leaf -> {
            Variable fresh = new Variable("?" + layout.count());
            int register = layout.of(fresh);
            if (leaf.equals(KEY)) {
                keys.add(register);
            }
            return fresh;
        });
        this.matcher = new Matcher(numbered, Set.of(), layout);
        this.registers = layout.allocate();
        this.keyRegisters = keys.toArray();
    }

    /** The atom with its known leaves marked. Atoms of one shape share an index. */
    static Struct shape(Struct atom, Set<Variable> bound) {
        List<Term> args = new ArrayList<>();
        for (Term arg : atom.args()) {
            if (arg instanceof Struct nested && !nested.isGround()) {
                args.add(shape(nested, bound));
            } else {
                args.add(arg instanceof Variable variable && !bound.contains(variable) ? FREE : KEY);
            }
        }
        return new Struct(atom.name(), args);
    }

    /** The registers that hold the key, in the order that {@link #first} wants them. */
    public static int[] keyOf(Struct atom, Set<Variable> bound, Registers layout) {
        IntArrayList key = new IntArrayList();
        for (Term arg : atom.args()) {
            if (arg instanceof Struct nested && !nested.isGround()) {
                key.add(keyOf(nested, bound, layout));
            } else if (!(arg instanceof Variable variable) || bound.contains(variable)) {
                key.add(layout.of(arg));
            }
        }
        return key.toArray();
    }

    /** Takes in the rows below {@code limit}, and gives how many were new to it. */
    public int extend(int limit) {
        if (limit <= indexed) {
            return 0;
        }
        int added = limit - indexed;
        if (links.length < limit) {
            links = Arrays.copyOf(links, Hashing.grownLength(limit));
        }
        for (; indexed < limit; indexed++) {
            links[indexed] = UNFIT;
            if (matcher.matches(relation, indexed, registers)) {
                link(indexed);
                if (++entries > heads.length) {
                    rechain();
                }
            }
        }
        return added;
    }

    /** The newest row that may have the key found in {@code values} at the registers {@code key}. */
    public int first(int[] values, int[] key) {
        return heads[bucket(values, key)];
    }

    public int next(int row) {
        return links[row];
    }

    void clear() {
        heads = new int[Math.max(1, Integer.highestOneBit(entries) * 2)];
        Arrays.fill(heads, END);
        indexed = 0;
        entries = 0;
    }

    long bytes() {
        return 4L * (heads.length + links.length);
    }

    private int bucket(int[] values, int[] key) {
        int hash = 0;
        for (int register : key) {
            hash = Hashing.add(hash, values[register]);
        }
        return Hashing.finish(hash) & (heads.length - 1);
    }

    private void link(int row) {
        int bucket = bucket(registers, keyRegisters);
        links[row] = heads[bucket];
        heads[bucket] = row;
    }

    private void rechain() {
        heads = new int[heads.length * 4];
        Arrays.fill(heads, END);
        for (int row = 0; row <= indexed; row++) {
            if (links[row] != UNFIT && matcher.matches(relation, row, registers)) {
                link(row);
            }
        }
    }
}
