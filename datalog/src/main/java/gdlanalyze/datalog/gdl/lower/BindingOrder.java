package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Orders conditions so that each comes after those that give it its inputs, and tells each what stands before it. */
final class BindingOrder {
    private final Function<Struct, List<Term>> inputs;

    /** @param inputs the arguments of an atom that must have values before it is asked */
    BindingOrder(Function<Struct, List<Term>> inputs) {
        this.inputs = inputs;
    }

    /** The operands of a calculation, and what a count counts. */
    static List<Term> operands(Struct atom) {
        return Builtin.COUNT.names(atom)
                ? List.of(atom.arg(0))
                : Operation.of(atom)
                        .map(operation -> operation.operandsOf(atom))
                        .orElse(List.of());
    }

    /** Whether the rule gives each of its variables a value before that is needed. */
    boolean isSafe(SourceRule rule) {
        Formula body = new Formula.Junction(true, rule.body(), rule.span());
        return needs(body).isEmpty() && body.binds().containsAll(rule.head().variables());
    }

    /** The rule in order, with each atom replaced by what {@code change} makes of it and of the conditions before it. */
    SourceRule rewrite(SourceRule rule, BiFunction<Formula.Sentence, List<Formula>, Struct> change) {
        return rule.with(rule.head(), rewrite(rule.body(), List.of(), change));
    }

    private List<Formula> rewrite(
            List<Formula> conjuncts, List<Formula> before, BiFunction<Formula.Sentence, List<Formula>, Struct> change) {
        List<Formula> done = new ArrayList<>(before);
        List<Formula> waiting = new ArrayList<>(conjuncts);
        Set<Variable> bound = new HashSet<>();
        before.forEach(formula -> bound.addAll(formula.binds()));
        while (!waiting.isEmpty()) {
            Formula next = next(waiting, bound)
                    .orElseThrow(() -> Untranslatable.syntax(
                            waiting.get(0).span(), "nothing gives the variables here a value before they are needed"));
            waiting.remove(next);
            done.add(rewrite(next, List.copyOf(done), change));
            bound.addAll(next.binds());
        }
        return done.subList(before.size(), done.size());
    }

    private Formula rewrite(
            Formula formula, List<Formula> before, BiFunction<Formula.Sentence, List<Formula>, Struct> change) {
        if (formula instanceof Formula.Not not) {
            return new Formula.Not(rewrite(not.operand(), before, change), not.span());
        }
        if (formula instanceof Formula.Junction junction) {
            List<Formula> parts = junction.all()
                    ? rewrite(junction.operands(), before, change)
                    : junction.operands().stream()
                            .map(part -> rewrite(part, before, change))
                            .toList();
            return new Formula.Junction(junction.all(), parts, junction.span());
        }
        return formula instanceof Formula.Sentence sentence
                ? new Formula.Sentence(change.apply(sentence, before), sentence.span())
                : formula;
    }

    /** What takes no inputs goes first, so that the rest is asked only where the rule really needs it. */
    private Optional<Formula> next(List<Formula> waiting, Set<Variable> bound) {
        return waiting.stream()
                .filter(formula -> bound.containsAll(needs(formula)))
                .min(Comparator.comparing(this::takesInputs));
    }

    private boolean takesInputs(Formula formula) {
        List<Term> found = new ArrayList<>();
        formula.forEachLiteral(true, literal -> {
            if (literal instanceof Literal.Atom atom) {
                found.addAll(inputs.apply(atom.atom()));
            }
        });
        return !found.isEmpty();
    }

    private Set<Variable> needs(Formula formula) {
        Set<Variable> needed = new HashSet<>();
        if (formula instanceof Formula.Sentence sentence) {
            inputs.apply(sentence.atom()).forEach(input -> input.collectVariables(needed));
        } else if (!(formula instanceof Formula.Junction junction)) {
            formula.asTerm().collectVariables(needed);
        } else if (!junction.all()) {
            junction.operands().forEach(part -> needed.addAll(needs(part)));
        } else {
            List<Formula> waiting = new ArrayList<>(junction.operands());
            Set<Variable> bound = new HashSet<>();
            while (!waiting.isEmpty()) {
                Formula next = next(waiting, bound).orElse(waiting.get(0));
                waiting.remove(next);
                needs(next).stream().filter(bound::add).forEach(needed::add);
                bound.addAll(next.binds());
            }
        }
        return needed;
    }
}
