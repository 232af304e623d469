package gdlanalyze.analyses.lint.rules.dead;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.TextRule;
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
public final class MoveNeverLegal implements TextRule, PlayRule {
    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        reactions(
                context,
                does -> context.givers(does).isEmpty()
                        && !context.rulesOf(Keywords.LEGAL).isEmpty(),
                report);
    }

    @Override
    public Check rule() {
        return Check.MOVE_NEVER_LEGAL;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Set<Struct> reported = new HashSet<>();
        for (SourceRule rule : context.rulesOf(Keywords.LEGAL)) {
            Struct does = new Struct(Keywords.DOES.name(), rule.head().args());
            if (!rule.generated()
                    && played.isImpossible(does)
                    && !context.followUps().explains(rule)
                    && rule.requiredAtoms().stream()
                            .noneMatch(atom -> played.isImpossible(((Literal.Atom) atom).atom()))) {
                context.followUps().blame(rule);
                if (reported.add(does)) {
                    report.accept(finding(does, rule.headSpan(), context));
                }
            }
        }
        reactions(context, played::isImpossible, report);
        Stream<Struct> allowed = context.rulesOf(Keywords.LEGAL).stream()
                .filter(rule -> !rule.generated())
                .map(rule -> new Struct(Keywords.DOES.name(), rule.head().args()));
        if (Stream.concat(allowed, context.conditions(Keywords.DOES)).anyMatch(played::isOpen)) {
            played.leaveUnfinished(this);
        }
    }

    private static void reactions(LintContext context, Predicate<Struct> isImpossible, Consumer<Finding> report) {
        Set<Struct> reported = new HashSet<>();
        for (SourceRule rule : context.usedRules()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.relation().equals(Keywords.DOES)
                        && isImpossible.test(atom.atom())
                        && !context.followUps().explains(atom)) {
                    context.followUps().blame(rule, atom);
                    if (reported.add(atom.atom())) {
                        report.accept(finding(atom.atom(), atom.span(), context));
                    }
                }
            }
        }
    }

    private static Finding finding(Struct does, Span span, LintContext context) {
        String who =
                does.arg(0) instanceof Variable ? "any role" : context.sheet().spell(does.arg(0));
        boolean isRole =
                !context.givers(Keywords.atom(Keywords.ROLE, does.arg(0))).isEmpty();
        return Finding.of(Check.MOVE_NEVER_LEGAL.warning(
                span,
                context.sheet().spell(does.arg(1)) + " is never legal for " + who
                        + (isRole ? " while play goes on" : ", which is not a role")));
    }
}
