package gdlanalyze.datalog.wellfounded;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Components;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * Propositional rules in flat arrays. A literal is twice its atom, plus one if it is negated. The body of rule {@code r}
 * is {@code literals[starts[r]]} up to, but not including, {@code literals[starts[r + 1]]}.
 */
public record GroundRules(int atoms, int count, int[] heads, int[] starts, int[] literals) {
    public static int positive(int atom) {
        return 2 * atom;
    }

    public static int negative(int atom) {
        return 2 * atom + 1;
    }

    public static int atomOf(int literal) {
        return literal >> 1;
    }

    public static boolean isNegative(int literal) {
        return (literal & 1) != 0;
    }

    /** The rules of each atom. */
    public Grouping byHead() {
        return Grouping.of(atoms, count, rule -> heads[rule], rule -> rule);
    }

    /** The rules in whose body each literal stands. */
    public Grouping byLiteral() {
        int[] owners = new int[starts[count]];
        for (int rule = 0; rule < count; rule++) {
            Arrays.fill(owners, starts[rule], starts[rule + 1], rule);
        }
        return Grouping.of(2 * atoms, owners.length, at -> literals[at], at -> owners[at]);
    }

    /** The components of the graph in which an atom points to the atoms of those of its rules that are {@code wanted}. */
    public Components components(Grouping byHead, IntPredicate wanted) {
        int[] first = new int[atoms + 1];
        IntArrayList targets = new IntArrayList();
        for (int atom = 0; atom < atoms; atom++) {
            for (int i = byHead.start(atom); i < byHead.end(atom); i++) {
                int rule = byHead.item(i);
                if (wanted.test(rule)) {
                    for (int at = starts[rule]; at < starts[rule + 1]; at++) {
                        targets.add(atomOf(literals[at]));
                    }
                }
            }
            first[atom + 1] = targets.size();
        }
        return Components.find(first, targets.buffer);
    }

    /** Writes rules one after another: the literals of a body, then its head. */
    public static final class Writer {
        private final IntArrayList heads;
        private final IntArrayList starts;
        private final IntArrayList literals;

        public Writer(int expectedRules, int expectedLiterals) {
            heads = new IntArrayList(expectedRules);
            starts = new IntArrayList(expectedRules + 1);
            literals = new IntArrayList(expectedLiterals);
            starts.add(0);
        }

        public void literal(int literal) {
            literals.add(literal);
        }

        public void endRule(int head) {
            heads.add(head);
            starts.add(literals.size());
        }

        public int count() {
            return heads.size();
        }

        public GroundRules finish(int atoms) {
            return new GroundRules(atoms, heads.size(), heads.buffer, starts.buffer, literals.buffer);
        }
    }
}
