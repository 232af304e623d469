package gdlanalyze.analyses.lint.dead;

import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** No keyword depends on a relation. One that only another unused relation reads is not reported as well. */
public final class UnusedRelation implements LintRule {
    @Override
    public void check(Facts facts, Consumer<Finding> report) {
        Set<Signature> unused = new HashSet<>(facts.dependencies().defined());
        unused.removeIf(facts::isUsed);
        if (unused.isEmpty()) {
            return;
        }
        List<DependencyGraph.Component> components =
                new ArrayList<>(facts.dependencies().components());
        Collections.reverse(components);
        // A relation that is read by mistake as a fluent is reported as that.
        for (SourceRule rule : facts.written()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.TRUE)
                        && atom.atom().arg(0) instanceof Struct inner
                        && !facts.fluentNames().contains(inner.signature())) {
                    unused.remove(inner.signature());
                }
            }
        }
        for (DependencyGraph.Component component : components) {
            if (unused.containsAll(component.relations())) {
                component.relations().stream()
                        .flatMap(relation -> facts.rulesOf(relation).stream())
                        .filter(rule -> !rule.generated())
                        .min(Comparator.comparing(SourceRule::span))
                        .ifPresent(rule -> report.accept(Finding.of(Check.UNUSED_RELATION.warning(
                                rule.headSpan(),
                                facts.quote(rule.head().name()) + " is defined, but nothing in the game reads it"))));
            }
            component.rules().forEach(rule -> rule.atoms().forEach(atom -> unused.remove(atom.relation())));
        }
    }
}
