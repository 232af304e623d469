package gdlanalyze.analyses.lint;

import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** No keyword depends on a relation. One that only another unused relation reads is not reported as well. */
final class UnusedRelation implements LintRule {
    @Override
    public List<Diagnostic> check(Facts facts) {
        List<DependencyGraph.Component> components =
                new ArrayList<>(facts.dependencies().components());
        Collections.reverse(components);
        Set<Signature> read = new HashSet<>();
        Set<Span> firstRules = new HashSet<>();
        for (DependencyGraph.Component component : components) {
            if (component.relations().stream()
                    .noneMatch(relation -> facts.isUsed(relation) || read.contains(relation))) {
                firstRules.add(Collections.min(
                        component.rules().stream().map(Rule::origin).toList()));
            }
            component.rules().forEach(rule -> rule.atoms().forEach(atom -> read.add(atom.relation())));
        }
        return facts.sheet().rules().stream()
                .filter(rule -> firstRules.contains(rule.span()))
                .map(rule -> Check.UNUSED_RELATION.warning(
                        rule.headSpan(),
                        "'" + facts.sheet().spell(rule.head().name())
                                + "' is defined, but nothing in the game reads it"))
                .toList();
    }
}
