package gdlanalyze.datalog.store;

import gdlanalyze.datalog.lang.Struct;
import org.jspecify.annotations.Nullable;

/** Builds the arguments of an atom from registers. The tuple that it returns is reused by the next call. */
public final class Builder {
    private final TermTable terms;
    private final int functor;
    private final int[] sources;
    private final @Nullable Builder[] nested;
    private final int[] tuple;

    public Builder(Struct atom, Registers layout) {
        this.terms = layout.terms();
        this.functor = terms.functor(atom.signature());
        this.sources = new int[atom.arity()];
        this.nested = new Builder[atom.arity()];
        this.tuple = new int[atom.arity()];
        for (int i = 0; i < sources.length; i++) {
            if (atom.arg(i) instanceof Struct inner && !inner.isGround()) {
                nested[i] = new Builder(inner, layout);
            } else {
                sources[i] = layout.of(atom.arg(i));
            }
        }
    }

    /** The arguments, with nested terms interned. */
    public int[] build(int[] registers) {
        for (int i = 0; i < tuple.length; i++) {
            Builder inner = nested[i];
            tuple[i] = inner == null ? registers[sources[i]] : terms.intern(inner.functor, inner.build(registers));
        }
        return tuple;
    }

    /** The arguments, for a lookup: a nested term that was never interned is {@link TermTable#ABSENT}. */
    public int[] peek(int[] registers) {
        for (int i = 0; i < tuple.length; i++) {
            Builder inner = nested[i];
            tuple[i] = inner == null ? registers[sources[i]] : terms.find(inner.functor, inner.peek(registers));
        }
        return tuple;
    }
}
