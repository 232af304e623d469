package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Parts of a term, addressed by the positions of the arguments that lead to them. */
final class Paths {
    /** An argument that has none of its own: a constant or a variable. */
    record Argument(Term term, Slot slot, int[] path) {}

    private Paths() {}

    static int[] child(int[] path, int position) {
        int[] longer = Arrays.copyOf(path, path.length + 1);
        longer[path.length] = position;
        return longer;
    }

    static int[] parent(int[] path) {
        return Arrays.copyOf(path, path.length - 1);
    }

    static Term get(Term whole, int[] path) {
        Term part = whole;
        for (int position : path) {
            part = ((Struct) part).arg(position);
        }
        return part;
    }

    static Struct put(Struct whole, int[] path, Term part) {
        return (Struct) put(whole, path, 0, part);
    }

    private static Term put(Term whole, int[] path, int depth, Term part) {
        if (depth == path.length) {
            return part;
        }
        Struct struct = (Struct) whole;
        Term[] args = struct.args().toArray(new Term[0]);
        args[path[depth]] = put(args[path[depth]], path, depth + 1, part);
        return Struct.of(struct.name(), args);
    }

    /** Those of all leaves, in the order of the text. */
    static List<Argument> arguments(List<WrittenRule.Leaf> leaves) {
        List<Argument> found = new ArrayList<>();
        for (WrittenRule.Leaf leaf : leaves) {
            collect(leaf.atom(), true, leaf.path(), found);
        }
        return found;
    }

    static List<Argument> arguments(Struct atom) {
        List<Argument> found = new ArrayList<>();
        collect(atom, true, new int[0], found);
        return found;
    }

    private static void collect(Struct term, boolean isAtom, int[] path, List<Argument> found) {
        Signature owner = term.signature();
        for (int i = 0; i < term.arity(); i++) {
            if (term.arg(i) instanceof Struct inner && inner.arity() > 0) {
                collect(inner, false, child(path, i), found);
            } else {
                found.add(new Argument(term.arg(i), slot(owner, i, isAtom), child(path, i)));
            }
        }
    }

    /** Epilog reads a fluent as a relation, so only the keywords are told from functions. */
    private static Slot slot(Signature owner, int index, boolean isAtom) {
        return isAtom && Keywords.ALL.contains(owner) ? Slot.ofRelation(owner, index) : Slot.ofFunction(owner, index);
    }
}
