package gdlanalyze.datalog.store;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of tuples of interned terms. Rows are numbered in the order they were added, so a range of rows is a delta. */
public final class Relation {
    private final int arity;
    private final Map<Struct, Index> indexes = new HashMap<>();
    private int[] cells;
    private int[] slots = new int[8];
    private int size;
    // The rows below this are in the hash table. It falls behind while a bit matrix tells what is new.
    private int hashed;
    private @Nullable PairSet pairs;

    public Relation(int arity) {
        this.arity = arity;
        this.cells = new int[arity * 4];
    }

    public int arity() {
        return arity;
    }

    public int size() {
        return size;
    }

    public int get(int row, int column) {
        return cells[row * arity + column];
    }

    public int[] tuple(int row) {
        return Arrays.copyOfRange(cells, row * arity, (row + 1) * arity);
    }

    /** The row of a tuple, or -1. */
    public int find(int[] tuple) {
        catchUp();
        return slots[slotOf(tuple)] - 1;
    }

    /** Adds a tuple if it is new, and gives its row either way. */
    public int intern(int[] tuple) {
        pairs = null;
        catchUp();
        int slot = slotOf(tuple);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        append(tuple);
        slots[slot] = size;
        hashed = size;
        if (size * 2L > slots.length) {
            rehash();
        }
        return size - 1;
    }

    /** Adds a tuple, and says whether it was new. */
    public boolean add(int[] tuple) {
        if (pairs != null && pairs.covers(tuple)) {
            boolean fresh = pairs.add(tuple[0], tuple[1]);
            if (fresh) {
                append(tuple);
            }
            return fresh;
        }
        int before = size;
        boolean fresh = intern(tuple) == before;
        if (fresh && arity == 2 && size >= PairSet.WORTHWHILE && Integer.bitCount(size) == 1) {
            pairs = PairSet.ifDense(this);
        }
        return fresh;
    }

    public void clear() {
        if (size > 0) {
            // A table that was large once must not make every later clearing slow.
            slots = new int[Math.max(8, Integer.highestOneBit(size) * 4)];
            size = 0;
            hashed = 0;
            pairs = null;
            indexes.values().forEach(Index::clear);
        }
    }

    /** The index for atoms like {@code atom} when the variables in {@code bound} are known. It is made on demand. */
    public Index index(Struct atom, Set<Variable> bound, TermTable terms) {
        return indexes.computeIfAbsent(Index.shape(atom, bound), shape -> new Index(this, shape, terms));
    }

    /** The memory that the tuples and their indexes take. */
    public long bytes() {
        long total = 4L * (cells.length + slots.length);
        for (Index index : indexes.values()) {
            total += index.bytes();
        }
        return total;
    }

    private void append(int[] tuple) {
        long end = (size + 1L) * arity;
        if (end > cells.length) {
            cells = Arrays.copyOf(cells, Hashing.grownLength(end));
        }
        for (int i = 0; i < arity; i++) {
            cells[size * arity + i] = tuple[i];
        }
        size++;
    }

    private int slotOf(int[] tuple) {
        int mask = slots.length - 1;
        int slot = Hashing.finish(Hashing.of(tuple, 0, arity)) & mask;
        while (slots[slot] != 0 && !Hashing.same(cells, (slots[slot] - 1) * arity, tuple)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void catchUp() {
        if (hashed < size) {
            if (size * 2L > slots.length) {
                rehash();
            }
            for (; hashed < size; hashed++) {
                place(hashed);
            }
        }
    }

    private void rehash() {
        if (size >= 1 << 29) {
            throw new LimitReached(Stop.size("a relation outgrew the largest Java array"));
        }
        slots = new int[Integer.highestOneBit(size) * 4];
        for (int row = 0; row < hashed; row++) {
            place(row);
        }
    }

    private void place(int row) {
        Hashing.place(slots, Hashing.finish(Hashing.of(cells, row * arity, arity)), row + 1);
    }
}
