package gdlanalyze.analyses.transform.optimize;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Orders the conditions of all rules from predicted costs, callers first. Each rule gets the order that is cheapest over
 * all the ways in which it is called.
 */
final class Joins {
    // A recursion adds ways in which its own rules are called.
    private static final int RECURSIVE_ROUNDS = 3;
    private static final int MAX_PATTERNS = 8;

    private final Planner planner;
    // How often each pattern is called for one move.
    private final Map<Signature, Map<Struct, Double>> demand = new HashMap<>();

    private Joins(Planner planner) {
        this.planner = planner;
    }

    /** An order for each rule that has conditions. */
    static IdentityHashMap<SourceRule, List<Formula>> orders(DependencyGraph graph, Planner planner) {
        return new Joins(planner).orders(graph);
    }

    private IdentityHashMap<SourceRule, List<Formula>> orders(DependencyGraph graph) {
        for (Signature root : List.of(Keywords.NEXT, Keywords.TERMINAL, Keywords.LEGAL, Keywords.GOAL, Keywords.SEES)) {
            Struct atom = root.generalAtom();
            note(planner.pattern(atom, root.arity() == 2 ? atom.arg(0).variables() : Set.of()), 1);
        }
        IdentityHashMap<SourceRule, List<Formula>> orders = new IdentityHashMap<>();
        List<DependencyGraph.Component> components = graph.components();
        for (int at = components.size() - 1; at >= 0; at--) {
            Set<Signature> relations = components.get(at).relations();
            for (int left = planner.areRecursive(relations) ? RECURSIVE_ROUNDS : 1; left > 0; left--) {
                for (Signature relation : relations) {
                    for (SourceRule rule : planner.rulesOf(relation)) {
                        orders.put(rule, order(rule, left == 1));
                    }
                }
            }
        }
        return orders;
    }

    /** Passes the demand on: to the rule's own recursion, or if the order is {@code settled}, to all else. */
    private List<Formula> order(SourceRule rule, boolean settled) {
        Map<Set<Variable>, Double> ways = new LinkedHashMap<>();
        demand.getOrDefault(rule.relation(), Map.of()).entrySet().stream()
                .filter(call -> Unifier.mayOverlap(rule.head(), call.getKey()))
                .forEach(call -> ways.merge(Planner.given(rule, call.getKey()), call.getValue(), Double::sum));
        List<Formula> order = ways.keySet().stream()
                .sorted(Comparator.comparingDouble(given -> -requireNonNull(ways.get(given))
                        * planner.best(rule, given).estimate().price()))
                .limit(MAX_PATTERNS)
                .map(given -> planner.best(rule, given).order())
                .min(Comparator.comparingDouble(candidate -> ways.entrySet().stream()
                        .mapToDouble(way -> way.getValue()
                                * planner.walk(rule, candidate, way.getKey(), (call, times) -> {})
                                        .price())
                        .sum()))
                .orElse(rule.body());
        ways.forEach((given, often) -> planner.walk(rule, order, given, (call, times) -> {
            if (settled != planner.recurses(rule, call.signature())) {
                note(call, often * (settled ? times : Math.min(1, times)));
            }
        }));
        return order;
    }

    private void note(Struct pattern, double times) {
        demand.computeIfAbsent(pattern.signature(), unused -> new LinkedHashMap<>())
                .merge(pattern, times, Double::sum);
    }
}
