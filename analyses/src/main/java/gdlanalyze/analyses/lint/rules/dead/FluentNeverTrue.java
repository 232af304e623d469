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
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A rule tests a fluent that holds in no reachable state. The text shows some of these, and play shows more. */
public final class FluentNeverTrue implements TextRule, PlayRule {

    public static final Check RULE = new Check("fluent-never-true", Check.Group.DEAD_CODE);

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        check(
                context,
                atom -> context.domains()
                        .map(domains -> !domains.atoms().admits(atom))
                        .orElseGet(() -> context.givers(atom).isEmpty()),
                report);
    }

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        check(context, played::isImpossible, report);
        if (context.conditions(Keywords.TRUE).anyMatch(played::isOpen)) {
            played.leaveUnfinished(this);
        }
    }

    private static void check(LintContext context, Predicate<Struct> isImpossible, Consumer<Finding> report) {
        Set<Struct> reported = new HashSet<>();
        Stream<SourceRule> helpers =
                context.sheet().rules().stream().filter(rule -> rule.generated() && context.isUsed(rule.relation()));
        for (SourceRule rule :
                Stream.concat(context.usedRules().stream(), helpers).toList()) {
            for (Literal.Atom atom : rule.atoms()) {
                if (!(atom.relation().equals(Keywords.TRUE) && atom.atom().arg(0) instanceof Struct fluent)
                        || !isImpossible.test(atom.atom())
                        || context.followUps().explains(atom)) {
                    continue;
                }
                Struct any = fluent.signature().generalAtom();
                boolean whole = isImpossible.test(Keywords.atom(Keywords.TRUE, any));
                // A rule that asks for a combination of values which never occurs is reported as dead.
                if (!whole && !fluent.isGround() && atom.positive()) {
                    continue;
                }
                // A helper holds conditions of the author's too, but perhaps only for some of their values.
                if (rule.generated()
                        && !(whole
                                && context.text()
                                        .of(atom.span())
                                        .startsWith(context.sheet().spell(fluent.name())))) {
                    continue;
                }
                context.followUps().blame(rule, atom);
                if (reported.add(whole ? any : fluent)) {
                    String message =
                            context.sheet().spell(fluent) + " is true in no reachable state, so this condition "
                                    + (atom.positive() ? "never" : "always") + " holds";
                    report.accept(
                            Finding.of(RULE.warning(atom.span(), message + (whole ? hint(fluent, context) : ""))));
                }
            }
        }
    }

    private static String hint(Struct fluent, LintContext context) {
        if (!context.fluentNames().contains(fluent.signature())) {
            return context.fluentNames().stream()
                    .filter(other -> other.name().equals(fluent.name()))
                    .map(Signature::arity)
                    .min(Integer::compare)
                    .map(arity -> "; " + context.quote(fluent.name()) + " has arity " + arity)
                    .orElseGet(() -> context.suggest(fluent.name(), context.fluentNames(), fluent.arity()));
        }
        boolean starts = context
                .givers(Keywords.atom(Keywords.TRUE, fluent.signature().generalAtom()))
                .stream()
                .anyMatch(rule -> rule.relation().equals(Keywords.INIT));
        return starts ? "" : "; is an 'init' for " + context.quote(fluent.name()) + " missing?";
    }
}
