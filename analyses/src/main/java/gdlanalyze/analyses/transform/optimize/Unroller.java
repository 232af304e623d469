package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Unfolds a recursion that steps along a fixed table without cycles, such as a line on a board. Each depth becomes a
 * relation of its own, so a player needs neither tables nor a check for loops.
 */
final class Unroller {
    private static final int MAX_DEPTH = 16;
    private static final int MAX_STEPS = 20_000;

    private final RuleMachine machine;
    private final Signature relation;
    private final List<SourceRule> rules;

    private Unroller(RuleMachine machine, Signature relation, List<SourceRule> rules) {
        this.machine = machine;
        this.relation = relation;
        this.rules = rules;
    }

    /** Rules without recursion, for all those of a relation that recurses only through itself; none if its depth has no small bound. */
    static Optional<List<SourceRule>> unroll(RuleMachine machine, List<SourceRule> rules, FreshNames names) {
        Unroller unroller = new Unroller(machine, rules.get(0).relation(), rules);
        return unroller.depth().map(depth -> unroller.copies(depth, names));
    }

    private List<SourceRule> copies(int depth, FreshNames names) {
        List<SourceRule> copies = new ArrayList<>();
        String name = relation.name();
        for (int level = 0; level <= depth; level++) {
            String own = name;
            String deeper = level < depth ? names.name(relation.name()) : own;
            for (SourceRule rule : rules) {
                if (level < depth || calls(rule).isEmpty()) {
                    copies.add(rule.with(
                            new Struct(own, rule.head().args()),
                            rule.body().stream()
                                    .map(formula -> isCall(formula)
                                            ? new Formula.Sentence(
                                                    new Struct(
                                                            deeper,
                                                            formula.asTerm().args()),
                                                    formula.span())
                                            : formula)
                                    .toList()));
                }
            }
            name = deeper;
        }
        return copies;
    }

    /** The most recursive calls in a row, by the arguments that the fixed conditions alone decide. */
    private Optional<Integer> depth() {
        BitSet decided = new BitSet();
        decided.set(0, relation.arity());
        for (SourceRule rule : rules) {
            if (rule.atoms().stream()
                            .filter(atom -> atom.relation().equals(relation))
                            .count()
                    != calls(rule).size()) {
                return Optional.empty();
            }
            Set<Variable> fixed = Rule.boundBy(fixedConditions(rule));
            for (Struct call : calls(rule)) {
                IntStream.range(0, relation.arity())
                        .filter(at ->
                                !fixed.containsAll(Struct.of("pair", rule.head().arg(at), call.arg(at))
                                        .variables()))
                        .forEach(decided::clear);
            }
        }
        Function<Struct, Struct> place =
                atom -> new Struct("place", decided.stream().mapToObj(atom::arg).toList());
        List<Struct> steps = new ArrayList<>();
        for (SourceRule rule : rules) {
            for (Struct call : calls(rule)) {
                steps.addAll(machine.in(Set.of())
                        .conclusions(new Rule(
                                Struct.of("step", place.apply(rule.head()), place.apply(call)),
                                fixedConditions(rule),
                                rule.span())));
            }
        }
        List<Struct> left = steps;
        int depth = 0;
        for (; !left.isEmpty() && depth < MAX_DEPTH && steps.size() <= MAX_STEPS; depth++) {
            Set<Term> starts = left.stream().map(step -> step.arg(0)).collect(Collectors.toSet());
            left = left.stream().filter(step -> starts.contains(step.arg(1))).toList();
        }
        return left.isEmpty() ? Optional.of(depth) : Optional.empty();
    }

    private List<Literal> fixedConditions(SourceRule rule) {
        Game game = machine.game();
        return rule.requiredAtoms().stream()
                .filter(literal -> literal instanceof Literal.Atom atom
                        && !atom.relation().equals(relation)
                        && game.defines(atom.relation())
                        && !game.isDynamic(atom.relation()))
                .toList();
    }

    private List<Struct> calls(SourceRule rule) {
        return rule.body().stream().filter(this::isCall).map(Formula::asTerm).toList();
    }

    private boolean isCall(Formula formula) {
        return formula instanceof Formula.Sentence sentence
                && sentence.atom().signature().equals(relation);
    }
}
