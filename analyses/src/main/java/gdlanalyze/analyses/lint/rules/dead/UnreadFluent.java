package gdlanalyze.analyses.lint.rules.dead;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** No legal move, ending, goal or percept depends on a kind of fluent, not even by way of other fluents. */
public final class UnreadFluent implements TextRule {

    public static final Check RULE = new Check("unread-fluent", Check.Group.DEAD_CODE);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        Set<Signature> relations = new HashSet<>();
        Set<Signature> fluents = new HashSet<>();
        Set<SourceRule> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<SourceRule> pending = new ArrayDeque<>();
        Stream.of(Keywords.LEGAL, Keywords.GOAL, Keywords.TERMINAL, Keywords.SEES)
                .forEach(keyword -> pending.addAll(context.rulesOf(keyword)));
        while (!pending.isEmpty()) {
            SourceRule rule = pending.remove();
            for (Literal.Atom atom :
                    rule.body().isEmpty() || !visited.add(rule) ? List.<Literal.Atom>of() : rule.atoms()) {
                if (!atom.relation().equals(Keywords.TRUE)) {
                    pending.addAll(relations.add(atom.relation()) ? context.rulesOf(atom.relation()) : List.of());
                    // A fluent that is read by mistake as a relation is reported as that.
                    fluents.add(context.isUndefined(atom.relation()) ? atom.relation() : Keywords.TRUE);
                } else if (!(LintContext.keepsAnyFluent(rule)
                        && atom.atom().args().equals(rule.head().args()))) {
                    for (Signature name : atom.atom().arg(0) instanceof Struct fluent
                            ? Set.of(fluent.signature())
                            : context.fluentNames()) {
                        if (fluents.add(name)) {
                            Struct set = Keywords.atom(Keywords.NEXT, name.generalAtom());
                            pending.addAll(context.rulesFitting(set));
                        }
                    }
                }
            }
        }
        for (SourceRule rule : visited.isEmpty() ? List.<SourceRule>of() : context.written()) {
            if (LintContext.setsAFluent(rule)
                    && rule.head().arg(0) instanceof Struct fluent
                    && fluents.add(fluent.signature())) {
                report.accept(Finding.of(RULE.warning(
                        rule.headSpan(),
                        "the fluent " + context.quote(fluent.name())
                                + " is put in the state, but no legal move, ending or goal depends on it")));
            }
        }
    }
}
