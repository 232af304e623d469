package gdlanalyze.datalog.store;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Matches rows against an atom: checks what is known already, and loads the other variables into their registers. */
public final class Matcher {
    private final TermTable terms;
    // An action is a register to load, or the complement of a register to compare with.
    private final int[] columns;
    // For each nested term: the register that holds it, its functor, its arity, and an action for each argument.
    private final int[] nested;

    public Matcher(Struct atom, Set<Variable> bound, Registers layout) {
        this.terms = layout.terms();
        Set<Variable> known = new HashSet<>(bound);
        List<Struct> pending = new ArrayList<>();
        IntArrayList holders = new IntArrayList();
        this.columns = actions(atom, known, layout, pending, holders);
        IntArrayList code = new IntArrayList();
        for (int i = 0; i < pending.size(); i++) {
            Struct term = pending.get(i);
            code.add(holders.get(i), terms.functor(term.signature()), term.arity());
            code.add(actions(term, known, layout, pending, holders));
        }
        this.nested = code.toArray();
    }

    public boolean matches(Relation relation, int row, int[] registers) {
        for (int column = 0; column < columns.length; column++) {
            if (!apply(columns[column], relation.get(row, column), registers)) {
                return false;
            }
        }
        return nested.length == 0 || matchesNested(registers);
    }

    private boolean matchesNested(int[] registers) {
        int at = 0;
        while (at < nested.length) {
            int term = registers[nested[at++]];
            if (terms.functorOf(term) != nested[at++]) {
                return false;
            }
            int arity = nested[at++];
            for (int i = 0; i < arity; i++) {
                if (!apply(nested[at++], terms.arg(term, i), registers)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean apply(int action, int value, int[] registers) {
        if (action < 0) {
            return registers[~action] == value;
        }
        registers[action] = value;
        return true;
    }

    private static int[] actions(
            Struct term, Set<Variable> known, Registers layout, List<Struct> pending, IntArrayList holders) {
        int[] actions = new int[term.arity()];
        for (int i = 0; i < actions.length; i++) {
            Term arg = term.arg(i);
            if (arg instanceof Struct inner && !inner.isGround()) {
                actions[i] = layout.temporary();
                pending.add(inner);
                holders.add(actions[i]);
            } else {
                boolean first = arg instanceof Variable variable && known.add(variable);
                actions[i] = first ? layout.of(arg) : ~layout.of(arg);
            }
        }
        return actions;
    }
}
