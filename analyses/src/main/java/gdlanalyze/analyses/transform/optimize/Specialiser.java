package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Gives each caller of a recursive relation a copy of its own. A line that is followed from one end needs another order of conditions than
 * the same line followed from the other, and a relation can have only one.
 */
final class Specialiser {
    private static final int MAX_CALLERS = 4;

    private Specialiser() {}

    /** {@code changed} hears of the first rule of each relation that is copied. */
    static List<SourceRule> copyRecursions(List<SourceRule> program, FreshNames names, Consumer<SourceRule> changed) {
        DependencyGraph graph = SourceRule.dependencies(program);
        Map<Signature, Set<Signature>> components = graph.componentOfEach();
        List<SourceRule> rules = new ArrayList<>(program);
        for (Signature relation :
                graph.recursive().stream().sorted(TermOrder::compare).toList()) {
            List<SourceRule> own = rules.stream()
                    .filter(rule -> rule.relation().equals(relation))
                    .toList();
            int[] callers = IntStream.range(0, rules.size())
                    .filter(at -> !rules.get(at).relation().equals(relation)
                            && rules.get(at).atoms().stream()
                                    .anyMatch(atom -> atom.relation().equals(relation)))
                    .toArray();
            if (components.getOrDefault(relation, Set.of()).size() == 1
                    && graph.below(List.of(relation)).contains(Keywords.TRUE)
                    && !Keywords.ALL.contains(relation)
                    && callers.length > 1
                    && callers.length <= MAX_CALLERS) {
                changed.accept(own.get(0));
                for (int caller : Arrays.copyOfRange(callers, 1, callers.length)) {
                    String name = names.name(relation.name());
                    UnaryOperator<Struct> rename =
                            atom -> atom.signature().equals(relation) ? new Struct(name, atom.args()) : atom;
                    rules.set(caller, rules.get(caller).mapAtoms(rename));
                    own.forEach(rule -> rules.add(rule.mapAtoms(rename)));
                }
            }
        }
        return rules;
    }
}
