package gdlanalyze.analyses.lint.dead;

import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintRule;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rule describes a move, by allowing it or by reacting to it, that can be made in no reachable state. */
public final class MoveNeverLegal implements LintRule, PlayRule {
    @Override
    public void check(Facts facts, Consumer<Finding> report) {
        reactions(
                facts,
                does -> facts.givers(does).isEmpty()
                        && !facts.rulesOf(Keywords.LEGAL).isEmpty(),
                report);
    }

    @Override
    public Check rule() {
        return Check.MOVE_NEVER_LEGAL;
    }

    @Override
    public void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
        Set<Struct> reported = new HashSet<>();
        for (SourceRule rule : facts.rulesOf(Keywords.LEGAL)) {
            Struct does = new Struct(Keywords.DOES.name(), rule.head().args());
            if (!rule.generated()
                    && behaviour.isImpossible(does)
                    && !facts.causes().explains(rule)
                    && rule.requiredAtoms().stream()
                            .noneMatch(atom -> behaviour.isImpossible(((Literal.Atom) atom).atom()))) {
                facts.causes().blame(rule);
                if (reported.add(does)) {
                    report.accept(finding(does, rule.headSpan(), facts));
                }
            }
        }
        reactions(facts, behaviour::isImpossible, report);
        Stream<Struct> allowed = facts.rulesOf(Keywords.LEGAL).stream()
                .filter(rule -> !rule.generated())
                .map(rule -> new Struct(Keywords.DOES.name(), rule.head().args()));
        if (Stream.concat(allowed, facts.conditions(Keywords.DOES)).anyMatch(behaviour::isOpen)) {
            behaviour.leaveUnfinished(this);
        }
    }

    private static void reactions(Facts facts, Predicate<Struct> isImpossible, Consumer<Finding> report) {
        Set<Struct> reported = new HashSet<>();
        for (SourceRule rule : facts.usedRules()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.DOES)
                        && isImpossible.test(atom.atom())
                        && !facts.causes().explains(atom)) {
                    facts.causes().blame(rule, atom);
                    if (reported.add(atom.atom())) {
                        report.accept(finding(atom.atom(), atom.span(), facts));
                    }
                }
            }
        }
    }

    private static Finding finding(Struct does, Span span, Facts facts) {
        String who =
                does.arg(0) instanceof Variable ? "any role" : facts.sheet().spell(does.arg(0));
        boolean isRole =
                !facts.givers(Keywords.atom(Keywords.ROLE, does.arg(0))).isEmpty();
        return Finding.of(Check.MOVE_NEVER_LEGAL.warning(
                span,
                facts.sheet().spell(does.arg(1)) + " is never legal for " + who
                        + (isRole ? " while play goes on" : ", which is not a role")));
    }
}
