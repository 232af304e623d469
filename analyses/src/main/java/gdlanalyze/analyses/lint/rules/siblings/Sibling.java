package gdlanalyze.analyses.lint.rules.siblings;

import gdlanalyze.analyses.lint.edit.WrittenRule;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A rule as a row of words. Rules with the same {@code frame} are copies of each other but for those words and their signs.
 *
 * @param frame the head and each condition, with a blank for each word
 * @param words the constants and variables, in the order of the text
 * @param parts for each word, the position in {@code leaves} of the atom that it stands in
 */
record Sibling(
        WrittenRule rule, List<WrittenRule.Leaf> leaves, List<Term> frame, List<Term> words, List<Integer> parts) {
    private static final Variable BLANK = new Variable("?");

    static Sibling of(WrittenRule rule) {
        return of(rule, WrittenRule.leaves(rule.term()));
    }

    private static Sibling of(WrittenRule rule, List<WrittenRule.Leaf> leaves) {
        Sibling sibling = new Sibling(rule, leaves, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        leaves.forEach(leaf -> sibling.frame.add(sibling.blank(leaf.atom())));
        return sibling;
    }

    private Struct blank(Struct term) {
        return term.mapArgs(arg -> {
            if (arg instanceof Struct inner && inner.arity() > 0) {
                return blank(inner);
            }
            words.add(arg);
            parts.add(frame.size());
            return BLANK;
        });
    }

    Sibling without(int leaf) {
        List<WrittenRule.Leaf> rest = new ArrayList<>(leaves);
        rest.remove(leaf);
        return of(rule, rest);
    }

    /** The words, with a blank for each constant, and the variables numbered. */
    static List<Integer> variables(List<Term> words) {
        return words.stream()
                .map(word -> word.isGround() ? -1 : words.indexOf(word))
                .toList();
    }

    List<Boolean> constants() {
        return words.stream().map(Term::isGround).toList();
    }

    /** Without their signs. */
    List<Struct> conditions() {
        return leaves.stream().skip(1).map(WrittenRule.Leaf::atom).toList();
    }

    List<Boolean> signs() {
        return leaves.stream().map(WrittenRule.Leaf::positive).toList();
    }

    /** The atom that a word stands in, with other words. */
    Struct atomWith(int column, List<Term> others) {
        Iterator<Term> next = others.listIterator(parts.indexOf(parts.get(column)));
        return (Struct) frame.get(parts.get(column)).substitute(blank -> next.next());
    }

    /** The head or the outermost condition that has a leaf. */
    Span span(int leaf) {
        return rule.form().args().get(leaves.get(leaf).path()[0]).span();
    }
}
