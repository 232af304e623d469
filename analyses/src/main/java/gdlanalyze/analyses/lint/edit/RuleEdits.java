package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The changes within one rule or fact. */
final class RuleEdits {
    private static final int FEW = 8;
    private static final int MANY = 40;
    private static final int NEAR_ROWS = 2;

    private final WrittenRule rule;
    private final List<WrittenRule> file;
    private final Lexicon lexicon;
    private final List<WrittenRule.Leaf> leaves;
    private final List<Paths.Argument> arguments;
    private final Offers offers;

    RuleEdits(WrittenRule rule, List<WrittenRule> file, Lexicon lexicon, Offers offers) {
        this.rule = rule;
        this.file = file;
        this.lexicon = lexicon;
        this.leaves = WrittenRule.leaves(rule.term());
        this.arguments = Paths.arguments(leaves);
        this.offers = offers;
    }

    /** A symbol or a sign that is wrong. */
    void typos() {
        Set<Variable> variables = rule.term().variables();
        for (Paths.Argument argument : arguments) {
            if (argument.term() instanceof Variable) {
                Set<Term> others = new LinkedHashSet<>(variables);
                if (arguments.stream()
                                .filter(other -> other.term().equals(argument.term()))
                                .count()
                        > 1) {
                    others.add(Lexicon.fresh(variables));
                }
                replace(Edit.Kind.VARIABLE, argument, others);
            } else {
                replace(Edit.Kind.CONSTANT, argument, constants(argument));
            }
        }
        for (WrittenRule.Leaf leaf : leaves) {
            swaps(leaf.atom(), leaf.path());
            if (!leaf.isHead()) {
                int[] whole = withNegation(leaf);
                offer(Edit.Kind.NEGATE, whole, WrittenRule.negated((Struct) Paths.get(rule.term(), whole)), 1);
            }
        }
        for (int i = 1; i < rule.term().arity(); i++) {
            if (WrittenRule.isJunction(rule.term().arg(i))
                    || (WrittenRule.isNegation(rule.term().arg(i))
                            && WrittenRule.isJunction(((Struct) rule.term().arg(i)).arg(0)))) {
                offer(
                        Edit.Kind.NEGATE,
                        new int[] {i},
                        WrittenRule.negated((Struct) rule.term().arg(i)),
                        1);
            }
        }
    }

    /** A condition too many, or a constant where a variable should be, or the reverse. */
    void misjudgements() {
        for (WrittenRule.Leaf leaf : leaves.subList(1, leaves.size())) {
            int[] whole = withNegation(leaf);
            Struct list = (Struct) Paths.get(rule.term(), Paths.parent(whole));
            if (list.arity() > 1 && (WrittenRule.isJunction(list) || list.name().equals(WrittenRule.RULE))) {
                List<Term> rest = new ArrayList<>(list.args());
                rest.remove(whole[whole.length - 1]);
                offer(Edit.Kind.DROP_CONDITION, Paths.parent(whole), new Struct(list.name(), rest), 1);
            }
        }
        for (Paths.Argument argument : rule.isFact() ? List.<Paths.Argument>of() : arguments) {
            Set<Term> others = new LinkedHashSet<>();
            if (argument.term() instanceof Variable) {
                others.addAll(
                        lexicon.values(argument.slot()).size() > FEW ? Set.of() : lexicon.values(argument.slot()));
            } else {
                arguments.stream()
                        .filter(other -> other.term() instanceof Variable && lexicon.fit(argument.slot(), other.slot()))
                        .forEach(other -> others.add(other.term()));
                others.add(Lexicon.fresh(rule.term().variables()));
            }
            replace(Edit.Kind.GENERALITY, argument, others);
        }
    }

    private int[] withNegation(WrittenRule.Leaf leaf) {
        int[] parent = Paths.parent(leaf.path());
        return WrittenRule.isNegation(Paths.get(rule.term(), parent)) ? parent : leaf.path();
    }

    private void swaps(Struct term, int[] path) {
        for (int i = 0; i < term.arity(); i++) {
            if (term.arg(i) instanceof Struct inner) {
                swaps(inner, Paths.child(path, i));
            }
            for (int j = Math.max(0, i - 2); j < i && !Traits.isFixed(term.name()); j++) {
                if (!term.arg(i).equals(term.arg(j))) {
                    List<Term> swapped = new ArrayList<>(term.args());
                    Collections.swap(swapped, i, j);
                    offer(Edit.Kind.SWAP, path, new Struct(term.name(), swapped), j == i - 1 ? 1 : FEW);
                }
            }
        }
    }

    /** All of a small sort. Of a large one, those that stand near, and those that only other slots have. */
    private Set<Term> constants(Paths.Argument argument) {
        Set<Term> sort = new LinkedHashSet<>();
        for (Slot slot : Lexicon.isSide(argument.slot()) ? comparedSlots(argument) : List.of(argument.slot())) {
            sort.addAll(lexicon.values(slot));
        }
        if (argument.slot().owner().equals(Keywords.GOAL)) {
            sort.addAll(List.of(Struct.of("0"), Struct.of("50"), Scores.WIN));
        }
        Set<Term> chosen = new LinkedHashSet<>(sort.size() <= (rule.isFact() ? FEW : MANY) ? sort : Set.of());
        sort.stream()
                .filter(value -> !lexicon.written(argument.slot()).contains(value))
                .limit(FEW / 2)
                .forEach(chosen::add);
        TermOrder.sorted(sort).stream().skip(Math.max(0, sort.size() - 1)).forEach(chosen::add);
        for (int at = Math.max(0, rule.index() - NEAR_ROWS);
                at <= Math.min(file.size() - 1, rule.index() + NEAR_ROWS);
                at++) {
            WrittenRule near = file.get(at);
            if (near.head().name().equals(rule.head().name())) {
                for (Paths.Argument other : Paths.arguments(WrittenRule.leaves(near.term()))) {
                    if (other.term() instanceof Struct
                            && other.slot().owner().equals(argument.slot().owner())
                            && lexicon.fit(other.slot(), argument.slot())) {
                        chosen.add(other.term());
                        if (other.slot().equals(argument.slot()) && Math.abs(at - rule.index()) <= 1) {
                            Numbered.shift(other.term(), 1).ifPresent(chosen::add);
                            Numbered.shift(other.term(), -1).ifPresent(chosen::add);
                        }
                    }
                }
            }
        }
        return chosen;
    }

    /** The slots of the variable on the other side of a {@code distinct}. */
    private List<Slot> comparedSlots(Paths.Argument side) {
        Set<Variable> compared =
                Paths.get(rule.term(), Paths.parent(side.path())).variables();
        return arguments.stream()
                .filter(other -> other.term() instanceof Variable variable
                        && compared.contains(variable)
                        && !Lexicon.isSide(other.slot()))
                .map(Paths.Argument::slot)
                .toList();
    }

    private void replace(Edit.Kind kind, Paths.Argument argument, Set<Term> values) {
        values.remove(argument.term());
        for (Term value : values) {
            offer(kind, argument.path(), value, values.size());
        }
    }

    private void offer(Edit.Kind kind, int[] path, Term part, int choices) {
        offers.offer(new Edit(kind, rule, Paths.put(rule.term(), path, part)), choices);
    }
}
