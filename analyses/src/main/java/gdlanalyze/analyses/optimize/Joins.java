package gdlanalyze.analyses.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Orders conditions without measuring, from the sizes of tables and from what the callers of each relation bind. It is
 * a start for rules so badly ordered that no measurement ends.
 */
final class Joins {
    // A guess at the answers of a derived relation when nothing is bound.
    private static final double DERIVED_ROWS = 300;
    // Each round takes what callers bind at least one call deeper.
    private static final int ROUNDS = 12;

    private final Map<Signature, List<Struct>> facts;
    private final Set<Signature> derived = new HashSet<>();
    private final Map<Struct, Long> matches = new HashMap<>();
    // For each relation, the arguments that every call so far binds.
    private final Map<Signature, BitSet> modes = new HashMap<>();

    private Joins(List<SourceRule> program, Set<Struct> state) {
        this.facts = Stream.concat(
                        program.stream().filter(rule -> rule.body().isEmpty()).map(SourceRule::head),
                        state.stream().map(fluent -> Keywords.atom(Keywords.TRUE, fluent)))
                .collect(Collectors.groupingBy(Struct::signature));
        program.stream().filter(rule -> !rule.body().isEmpty()).forEach(rule -> derived.add(rule.relation()));
    }

    /** The same rules, in the same places. The state is any typical one. */
    static List<SourceRule> order(List<SourceRule> program, Set<Struct> state, Budget budget) {
        Joins joins = new Joins(program, state);
        Stream.of(Keywords.NEXT, Keywords.TERMINAL, Keywords.INIT).forEach(root -> joins.modes.put(root, new BitSet()));
        Stream.of(Keywords.LEGAL, Keywords.GOAL).forEach(root -> joins.modes.put(root, BitSet.valueOf(new long[] {1})));
        List<SourceRule> ordered = program;
        Map<Signature, BitSet> before = Map.of();
        for (int round = 0; round < ROUNDS && !before.equals(joins.modes); round++) {
            before = new HashMap<>(joins.modes);
            ordered = new ArrayList<>();
            for (SourceRule rule : program) {
                budget.spend(100 + 500L * rule.body().size() * rule.body().size());
                ordered.add(rule.body().isEmpty() ? rule : joins.order(rule));
            }
        }
        return ordered;
    }

    private SourceRule order(SourceRule rule) {
        BitSet mode = modes.get(rule.relation());
        Set<Variable> given = new HashSet<>();
        if (mode != null) {
            mode.stream()
                    .forEach(at -> given.addAll(
                            Struct.of("argument", rule.head().arg(at)).variables()));
        }
        List<Formula> waiting = new ArrayList<>(rule.body());
        List<Formula> ordered = new ArrayList<>();
        Set<Variable> bound = new HashSet<>();
        while (!waiting.isEmpty()) {
            Formula next = waiting.stream()
                    .filter(formula -> bound.containsAll(Ordering.needs(formula)))
                    .min(Comparator.comparingDouble(formula -> cost(formula, given)))
                    .orElse(waiting.get(0));
            if (mode != null) {
                next.forEachLiteral(true, literal -> noteCall(literal, given));
            }
            waiting.remove(next);
            ordered.add(next);
            bound.addAll(next.binds());
            given.addAll(next.binds());
        }
        return rule.with(rule.head(), ordered);
    }

    private void noteCall(Literal literal, Set<Variable> given) {
        if (literal instanceof Literal.Atom call && derived.contains(call.relation())) {
            BitSet mode = new BitSet();
            for (int at = 0; at < call.atom().arity(); at++) {
                mode.set(
                        at,
                        given.containsAll(
                                Struct.of("argument", call.atom().arg(at)).variables()));
            }
            mode.and(modes.getOrDefault(call.relation(), mode));
            modes.put(call.relation(), mode);
        }
    }

    /** Roughly the answers that a condition gives, with a surcharge for calling a rule. */
    private double cost(Formula formula, Set<Variable> given) {
        if (formula instanceof Formula.Not not) {
            return cost(not.operand(), given);
        }
        if (formula instanceof Formula.Junction junction) {
            return junction.operands().stream()
                    .mapToDouble(operand -> cost(operand, given))
                    .sum();
        }
        Struct atom = formula.asTerm();
        Set<Variable> all = atom.variables();
        double open = all.stream().filter(variable -> !given.contains(variable)).count() / Math.max(1.0, all.size());
        if (derived.contains(atom.signature())) {
            return 1 + Math.pow(DERIVED_ROWS, open);
        }
        if (open == 0 || atom.signature().equals(Keywords.DOES)) {
            return open == 0 ? 0.1 : 0.5;
        }
        long rows = matches.computeIfAbsent(
                atom.substitute(variable -> new Variable("?")),
                pattern -> facts.getOrDefault(atom.signature(), List.of()).stream()
                        .filter(fact -> Unifier.mayOverlap(pattern, fact))
                        .count());
        return Math.pow(rows + 1.0, open * open);
    }
}
