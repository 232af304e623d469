package gdlanalyze.analyses.lint.rules.dead;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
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
public final class UnusedRelation implements TextRule {

    public static final Check RULE = new Check("unused-relation", Check.Group.DEAD_CODE);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Set<Signature> unused = new HashSet<>(context.dependencies().defined());
        unused.removeIf(context::isUsed);
        if (unused.isEmpty()) {
            return;
        }
        List<DependencyGraph.Component> components =
                new ArrayList<>(context.dependencies().components());
        Collections.reverse(components);
        // A relation that is read by mistake as a fluent is reported as that.
        for (SourceRule rule : context.written()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.TRUE)
                        && atom.atom().arg(0) instanceof Struct inner
                        && !context.fluentNames().contains(inner.signature())) {
                    unused.remove(inner.signature());
                }
            }
        }
        for (DependencyGraph.Component component : components) {
            if (unused.containsAll(component.relations())) {
                component.relations().stream()
                        .flatMap(relation -> context.rulesOf(relation).stream())
                        .filter(rule -> !rule.generated())
                        .min(Comparator.comparing(SourceRule::span))
                        .ifPresent(rule -> report.accept(Finding.of(RULE.warning(
                                rule.headSpan(),
                                context.quote(rule.head().name()) + " is defined, but nothing in the game reads it"))));
            }
            component.rules().forEach(rule -> rule.atoms().forEach(atom -> unused.remove(atom.relation())));
        }
    }
}
