package gdlanalyze.datalog.store;

import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.Arrays;

/**
 * Interns ground terms as small dense integers, so that equal terms have equal numbers. A table belongs to one analysis,
 * and to one thread while it is written.
 */
public final class TermTable {
    /** What a lookup gives for a term that was never interned. */
    public static final int ABSENT = -1;

    /** The most symbols in one term. Rules that build ever larger terms are stopped here. */
    public static final int MAX_SYMBOLS = 4000;

    private final Functors functors = new Functors();
    // For each functor without arguments, its term plus one. Constants are not in the hash table.
    private int[] constants = new int[256];

    // A term is its functor followed by its arguments, at cells[starts[term]].
    private int[] cells = new int[1024];
    private int[] starts = new int[257];
    private short[] symbols = new short[256];
    private int[] slots = new int[512];
    private int count;
    private int compounds;

    public int size() {
        return count;
    }

    /** The number of a function symbol. */
    public int functor(Signature signature) {
        return functors.number(signature.name(), signature.arity());
    }

    public int functors() {
        return functors.count();
    }

    public Signature signature(int functor) {
        return functors.signature(functor);
    }

    public int functorOf(int term) {
        return cells[starts[term]];
    }

    public int arityOf(int term) {
        return starts[term + 1] - starts[term] - 1;
    }

    public int arg(int term, int index) {
        return cells[starts[term] + 1 + index];
    }

    public int intern(Term term) {
        if (!(term instanceof Struct struct)) {
            throw new IllegalArgumentException("not ground: " + term);
        }
        return intern(functors.number(struct.name(), struct.arity()), internArguments(struct));
    }

    /** The arguments of a ground atom, as a tuple. */
    public int[] internArguments(Struct atom) {
        int[] tuple = new int[atom.arity()];
        for (int i = 0; i < tuple.length; i++) {
            tuple[i] = intern(atom.arg(i));
        }
        return tuple;
    }

    public int intern(int functor, int[] args) {
        if (args.length == 0) {
            if (functor >= constants.length) {
                constants = Arrays.copyOf(constants, 2 * functor);
            }
            if (constants[functor] == 0) {
                constants[functor] = append(functor, args) + 1;
            }
            return constants[functor] - 1;
        }
        int slot = slotOf(functor, args);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        slots[slot] = append(functor, args) + 1;
        if (++compounds * 2 > slots.length) {
            rehash();
        }
        return count - 1;
    }

    /** The number of a term that has arguments, or {@link #ABSENT}. */
    public int find(int functor, int[] args) {
        return slots[slotOf(functor, args)] - 1;
    }

    public Struct term(int term) {
        Term[] args = new Term[arityOf(term)];
        for (int i = 0; i < args.length; i++) {
            args[i] = term(arg(term, i));
        }
        return Struct.of(signature(functorOf(term)).name(), args);
    }

    /** The order of {@link gdlanalyze.datalog.lang.Comparison.Operator}. */
    public int compare(int left, int right) {
        if (left == right) {
            return 0;
        }
        if (functorOf(left) != functorOf(right)) {
            return functors.compare(functorOf(left), functorOf(right));
        }
        int at = 0;
        while (arg(left, at) == arg(right, at)) {
            at++;
        }
        return compare(arg(left, at), arg(right, at));
    }

    long bytes() {
        return 4L * (cells.length + starts.length + slots.length);
    }

    private int slotOf(int functor, int[] args) {
        int mask = slots.length - 1;
        int slot = Hashing.finish(Hashing.add(Hashing.of(args, 0, args.length), functor)) & mask;
        while (slots[slot] != 0) {
            int start = starts[slots[slot] - 1];
            if (cells[start] == functor && Hashing.same(cells, start + 1, args)) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int append(int functor, int[] args) {
        int weight = 1;
        for (int arg : args) {
            weight += symbols[arg];
        }
        if (weight > MAX_SYMBOLS) {
            throw new LimitReached(Stop.size("a term of '" + signature(functor).name() + "' has over " + MAX_SYMBOLS
                    + " symbols, as happens if rules build ever larger terms"));
        }
        if (count == symbols.length) {
            symbols = Arrays.copyOf(symbols, count * 2);
            starts = Arrays.copyOf(starts, count * 2 + 1);
        }
        int start = starts[count];
        if (start + args.length + 1 > cells.length) {
            cells = Arrays.copyOf(cells, Hashing.grownLength(start + args.length + 1L));
        }
        cells[start] = functor;
        System.arraycopy(args, 0, cells, start + 1, args.length);
        symbols[count] = (short) weight;
        starts[count + 1] = start + args.length + 1;
        return count++;
    }

    private void rehash() {
        slots = new int[slots.length * 2];
        for (int term = 0; term < count; term++) {
            if (arityOf(term) == 0) {
                continue;
            }
            int hash = Hashing.add(Hashing.of(cells, starts[term] + 1, arityOf(term)), functorOf(term));

            Hashing.place(slots, Hashing.finish(hash), term + 1);
        }
    }
}
