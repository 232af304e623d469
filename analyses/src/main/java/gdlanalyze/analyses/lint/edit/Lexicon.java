package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The constants and conditions that a file uses, and their sorts. It reads only the text, so the game need not be valid. */
final class Lexicon {
    private static final String SIDES = "distinct";

    private final Map<Slot, Set<Term>> written = new LinkedHashMap<>();
    private final Map<Slot, Set<Slot>> joined = new HashMap<>();
    private final Map<Slot, Set<Term>> values = new HashMap<>();
    private final Set<Struct> conditions = new LinkedHashSet<>();
    private final Map<Signature, List<WrittenRule>> definitions = new LinkedHashMap<>();
    private final Set<Signature> read = new HashSet<>();
    private final Map<Struct, BitSet> readers = new HashMap<>();
    private final Dialect dialect;
    private final List<WrittenRule> file;

    Lexicon(List<WrittenRule> rules, Dialect dialect) {
        this.dialect = dialect;
        this.file = rules;
        for (WrittenRule rule : rules) {
            definitions
                    .computeIfAbsent(rule.head().signature(), unused -> new ArrayList<>())
                    .add(rule);
            List<WrittenRule.Leaf> leaves = WrittenRule.leaves(rule.term());
            note(Paths.arguments(leaves));
            leaves.stream()
                    .skip(1)
                    .forEach(leaf -> readers.computeIfAbsent(leaf.signed(), unused -> new BitSet())
                            .set(rule.index()));
            for (WrittenRule.Leaf leaf : leaves) {
                if (!leaf.isHead() && !leaf.isTest()) {
                    conditions.add(leaf.atom());
                    read.add(leaf.atom().signature());
                }
            }
        }
        for (WrittenRule rule : rules) {
            asCondition(rule).ifPresent(conditions::add);
        }
    }

    private void note(List<Paths.Argument> arguments) {
        for (Paths.Argument argument : arguments) {
            Set<Term> constants = written.computeIfAbsent(argument.slot(), unused -> new LinkedHashSet<>());
            if (argument.term() instanceof Struct) {
                constants.add(argument.term());
                continue;
            }
            for (Paths.Argument other : arguments) {
                if (other.term().equals(argument.term()) && !isSide(other.slot()) && !isSide(argument.slot())) {
                    joined.computeIfAbsent(argument.slot(), unused -> new LinkedHashSet<>())
                            .add(other.slot());
                }
            }
        }
    }

    /** How another rule could read what this one gives. */
    private Optional<Struct> asCondition(WrittenRule rule) {
        Struct head = rule.head();
        Signature relation = head.signature();
        if (rule.isUpdate()) {
            return Optional.empty();
        }
        if (relation.equals(Keywords.INIT) || relation.equals(Keywords.NEXT)) {
            return head.arg(0) instanceof Struct fluent ? Optional.of(holds(fluent)) : Optional.empty();
        }
        if (relation.equals(Keywords.LEGAL) && dialect != Dialect.EPILOG) {
            return Optional.of(new Struct(Keywords.DOES.name(), head.args()));
        }
        if (Keywords.named(head.name()).isPresent() && !relation.equals(Keywords.ROLE)) {
            return Optional.empty();
        }
        return Optional.of(rule.isFact() ? relation.generalAtom() : head);
    }

    /** Whether it is a side of a {@code distinct}, which has no sort of its own. */
    static boolean isSide(Slot slot) {
        return slot.owner().name().equals(SIDES);
    }

    Dialect dialect() {
        return dialect;
    }

    /** The condition that a fluent is true. */
    Struct holds(Struct fluent) {
        return dialect == Dialect.EPILOG ? fluent : Keywords.atom(Keywords.TRUE, fluent);
    }

    /** The atoms that rules read, or could. */
    Set<Struct> conditions() {
        return conditions;
    }

    /** The positions of the rules that have all the conditions among some leaves, word for word. None, unless there are two or more. */
    BitSet rulesWith(List<WrittenRule.Leaf> leaves) {
        BitSet all = new BitSet();
        for (int at = 1; at < leaves.size() && leaves.size() > 2; at++) {
            BitSet some = readers.getOrDefault(leaves.get(at).signed(), new BitSet());
            if (at == 1) {
                all.or(some);
            } else {
                all.and(some);
            }
        }
        return all;
    }

    WrittenRule rule(int index) {
        return file.get(index);
    }

    List<WrittenRule> rulesOf(Signature relation) {
        return definitions.getOrDefault(relation, List.of());
    }

    /** The rule after which a new one with this head belongs: the last with a head like it. */
    WrittenRule placeFor(Struct head) {
        List<WrittenRule> same = rulesOf(head.signature());
        List<WrittenRule> alike = same.stream()
                .filter(rule -> Unifier.mayOverlap(rule.head(), head))
                .toList();
        List<WrittenRule> best = !alike.isEmpty() ? alike : !same.isEmpty() ? same : file;
        return best.get(best.size() - 1);
    }

    /** The relations of the author's that have only facts. */
    List<Signature> tables() {
        return definitions.keySet().stream()
                .filter(relation -> Keywords.named(relation.name()).isEmpty()
                        && rulesOf(relation).stream().allMatch(WrittenRule::isFact))
                .toList();
    }

    boolean isUnread(Signature relation) {
        return definitions.containsKey(relation)
                && !rulesOf(relation).get(0).isUpdate()
                && !read.contains(relation)
                && Keywords.named(relation.name()).isEmpty();
    }

    List<Struct> roles() {
        return rulesOf(Keywords.ROLE).stream()
                .flatMap(rule -> rule.head().arg(0) instanceof Struct role ? Stream.of(role) : Stream.empty())
                .distinct()
                .toList();
    }

    /** The constants that are written at a slot. */
    Set<Term> written(Slot slot) {
        return written.getOrDefault(slot, Set.of());
    }

    /** Those, and the constants of the slots that a variable joins to it, directly or through one that has none. */
    Set<Term> values(Slot slot) {
        Set<Term> known = values.get(slot);
        if (known == null) {
            known = new LinkedHashSet<>(written(slot));
            Set<Slot> met = new HashSet<>(Set.of(slot));
            Deque<Slot> pending = new ArrayDeque<>(met);
            while (!pending.isEmpty()) {
                for (Slot other : joined.getOrDefault(pending.remove(), Set.of())) {
                    if (met.add(other)) {
                        known.addAll(written(other));
                        if (written(other).isEmpty()) {
                            pending.add(other);
                        }
                    }
                }
            }
            values.put(slot, known);
        }
        return known;
    }

    /** Whether one variable could stand at both. */
    boolean fit(Slot one, Slot other) {
        return one.equals(other)
                || joined.getOrDefault(one, Set.of()).contains(other)
                || !Collections.disjoint(values(one), values(other));
    }

    /** A name for a new variable of a rule. */
    static Variable fresh(Collection<Variable> taken) {
        for (int number = 0; ; number++) {
            Variable variable = new Variable("?" + "xyzuvw".charAt(number % 6) + (number < 6 ? "" : number / 6));
            if (!taken.contains(variable)) {
                return variable;
            }
        }
    }
}
