package gdlanalyze.analyses.lint.edit;

import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The conditions that one rule may lack. */
final class ConditionEdits {
    private static final int FEW = 6;
    private static final int MAX_BINDINGS = 16;

    private final WrittenRule rule;
    private final Lexicon lexicon;
    private final Offers offers;
    private final Set<Variable> variables;
    private final List<Paths.Argument> uses;
    private final Set<Struct> offered = new HashSet<>();
    private final boolean mayReadMoves;

    ConditionEdits(WrittenRule rule, Lexicon lexicon, Offers offers) {
        this.rule = rule;
        this.lexicon = lexicon;
        this.offers = offers;
        this.variables = rule.term().variables();
        this.uses = Paths.arguments(WrittenRule.leaves(rule.term())).stream()
                .filter(use -> use.term() instanceof Variable && !Lexicon.isSide(use.slot()))
                .toList();
        this.mayReadMoves =
                !Traits.isFixed(rule.head().name()) || rule.head().signature().equals(Keywords.NEXT);
        WrittenRule.leaves(rule.term()).forEach(leaf -> offered.add(leaf.atom()));
    }

    /** Those of the rules that have all of its own, those of the others for the same relation, those that no rule reads, and tests between its variables. */
    void likely() {
        lexicon.rulesWith(WrittenRule.leaves(rule.term())).stream()
                .limit(FEW)
                .mapToObj(lexicon::rule)
                .flatMap(longer -> WrittenRule.leaves(longer.term()).stream().skip(1))
                .forEach(leaf -> offer(leaf.atom(), 1));
        for (WrittenRule sibling : lexicon.rulesOf(rule.head().signature())) {
            if (Math.abs(sibling.index() - rule.index()) <= 2 * FEW) {
                WrittenRule.leaves(sibling.term()).stream()
                        .filter(leaf -> !leaf.isHead())
                        .forEach(leaf -> {
                            offer(leaf.atom(), 1);
                            forAllRoles(leaf.atom());
                            if (Math.abs(sibling.index() - rule.index()) == 1) {
                                counted(leaf.atom());
                            }
                        });
            }
        }
        for (Struct condition : lexicon.conditions()) {
            if (lexicon.isUnread(condition.signature())) {
                bind(condition);
            }
        }
        for (Paths.Argument use : uses) {
            for (Paths.Argument other : uses) {
                if (use.term().toString().compareTo(other.term().toString()) < 0
                        && lexicon.fit(use.slot(), other.slot())) {
                    offer(Struct.of("distinct", use.term(), other.term()), FEW);
                }
            }
        }
    }

    /** The condition of the rule before or after, counted on or back by one. */
    private void counted(Struct condition) {
        for (Paths.Argument argument : Paths.arguments(condition)) {
            for (int step : List.of(1, -1)) {
                Numbered.shift(argument.term(), step)
                        .filter(lexicon.values(argument.slot())::contains)
                        .ifPresent(value -> offer(Paths.put(condition, argument.path(), value), FEW));
            }
        }
    }

    /** Every condition of the file, with the rule's own variables. */
    void others() {
        for (Struct condition : lexicon.conditions()) {
            offer(condition, lexicon.conditions().size());
            bind(condition);
            forAllRoles(condition);
        }
        for (Paths.Argument use : uses) {
            Set<Term> values = lexicon.values(use.slot());
            for (Term value : values.size() > FEW
                    ? lexicon.written(use.slot()).stream().limit(FEW).toList()
                    : values) {
                offer(Struct.of("distinct", use.term(), value), FEW * values.size());
            }
        }
        for (WrittenRule.Leaf leaf : WrittenRule.leaves(rule.term())) {
            for (Paths.Argument argument : leaf.isHead() ? List.<Paths.Argument>of() : Paths.arguments(leaf.atom())) {
                Set<Term> values = lexicon.values(argument.slot());
                if (argument.term() instanceof Struct && values.size() <= 2 * FEW && !leaf.isTest()) {
                    values.forEach(value -> offer(Paths.put(leaf.atom(), argument.path(), value), values.size()));
                }
            }
        }
    }

    /** Gives each variable of the condition a fitting one of the rule, or a new one. */
    private void bind(Struct condition) {
        List<Map<Variable, Term>> bindings = List.of(Map.of());
        for (Paths.Argument argument : Paths.arguments(condition)) {
            if (argument.term() instanceof Variable variable && !bindings.get(0).containsKey(variable)) {
                bindings = extend(bindings, variable, argument.slot());
            }
        }
        for (Map<Variable, Term> binding : bindings) {
            if (!Collections.disjoint(binding.values(), variables) || binding.size() == 1) {
                offer(
                        condition.substitute(variable -> binding.getOrDefault(variable, variable)),
                        bindings.size() * FEW);
            }
        }
    }

    private List<Map<Variable, Term>> extend(List<Map<Variable, Term>> bindings, Variable variable, Slot slot) {
        List<Term> fitting = uses.stream()
                .filter(use -> lexicon.fit(use.slot(), slot))
                .sorted(Comparator.comparing(use -> !use.slot().equals(slot)))
                .map(Paths.Argument::term)
                .distinct()
                .toList();
        List<Map<Variable, Term>> longer = new ArrayList<>();
        for (Map<Variable, Term> binding : bindings) {
            Set<Variable> taken = new HashSet<>(variables);
            binding.values().forEach(value -> value.collectVariables(taken));
            List<Term> options = new ArrayList<>(fitting);
            options.add(Lexicon.fresh(taken));
            options.removeAll(binding.values());
            for (Term option :
                    options.subList(0, Math.min(options.size(), Math.max(1, MAX_BINDINGS - longer.size())))) {
                Map<Variable, Term> more = new HashMap<>(binding);
                more.put(variable, option);
                longer.add(more);
            }
        }
        return longer;
    }

    /** GDL cannot say "for no role" in one condition. */
    private void forAllRoles(Struct condition) {
        List<Struct> roles = lexicon.roles();
        List<Paths.Argument> open = Paths.arguments(condition).stream()
                .filter(argument -> argument.term() instanceof Variable)
                .toList();
        if (open.size() == 1
                && roles.size() > 1
                && roles.size() <= FEW
                && isAllowed(condition)
                && !condition.signature().equals(Keywords.ROLE)
                && lexicon.fit(open.get(0).slot(), Slot.ROLE)) {
            add(
                    roles.stream()
                            .map(role -> WrittenRule.negated(condition.substitute(any -> role)))
                            .toList(),
                    FEW);
        }
    }

    private static boolean isPositive(Term condition) {
        return !WrittenRule.isNegation(condition)
                && !(condition instanceof Struct test && test.name().equals("distinct"));
    }

    private boolean isAllowed(Struct condition) {
        return (mayReadMoves || !condition.signature().equals(Keywords.DOES))
                && !condition.signature().equals(rule.head().signature());
    }

    private void offer(Struct condition, int choices) {
        if (isAllowed(condition) && offered.add(condition)) {
            add(List.of(condition), choices);
            if (!condition.name().equals("distinct") && variables.containsAll(condition.variables())) {
                add(List.of(WrittenRule.negated(condition)), choices);
            }
        }
    }

    /** In an update rule of Epilog they go before the arrow, if there is one. */
    private void add(List<Struct> conditions, int choices) {
        Struct term = rule.term();
        int[] path = {};
        if (rule.isUpdate()) {
            if (!(term.arg(1) instanceof Struct body && body.name().equals(Expression.TRANSITION))) {
                return;
            }
            path = new int[] {1, 0};
        }
        Term old = Paths.get(term, path);
        Struct list = old instanceof Struct struct
                        && (path.length == 0 || struct.name().equals("and"))
                ? struct
                : Struct.of("and", old);
        List<Term> longer = new ArrayList<>(list.args());
        // Many players need a variable to have its value before it is negated or compared.
        int at = longer.size();
        while (isPositive(conditions.get(0)) && at > (path.length == 0 ? 1 : 0) && !isPositive(longer.get(at - 1))) {
            at--;
        }
        longer.addAll(at, conditions);
        offers.offer(
                new Edit(Edit.Kind.ADD_CONDITION, rule, Paths.put(term, path, new Struct(list.name(), longer))),
                choices);
    }
}
