package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Severity;
import gdlanalyze.datalog.gdl.SourceRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The rules mirror each other when two roles and their symbols are swapped, except for one symbol or sign in one rule. */
public final class RoleAsymmetry implements TextRule {

    public static final Check RULE = new Check("role-asymmetry", Check.Group.SLIP);
    private static final int MAX_RULES = 600;
    private static final int LEAST_MIRRORED = 4;
    private static final int MOST_SLIPS = 2;

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        List<SourceRule> roles = context.rulesOf(Keywords.ROLE);
        List<SourceRule> rules = context.usedRules().stream()
                .filter(rule -> !rule.relation().equals(Keywords.INIT)
                        && !rule.relation().equals(Keywords.BASE)
                        && !rule.relation().equals(Keywords.INPUT))
                .toList();
        if (roles.size() != 2 || rules.size() > MAX_RULES) {
            return;
        }
        Mirror mirror = new Mirror(
                rules,
                roles.get(0).head().arg(0).toString(),
                roles.get(1).head().arg(0).toString());
        List<SourceRule> unmatched = mirror.unmatched();
        List<Finding> slips = new ArrayList<>();
        for (int a = 0; a < unmatched.size(); a++) {
            for (SourceRule other : unmatched.subList(0, a)) {
                SourceRule rule = unmatched.get(a);
                mirror.onlyDifference(other, rule)
                        .map(difference -> "it has " + context.quote(difference.found()) + " where that suggests "
                                + context.quote(difference.expected()))
                        // Where one role attacks and the other defends, their goals are rightly opposite.
                        .or(() -> mirror.turnedCondition(other, rule)
                                .filter(unused -> !rule.relation().equals(Keywords.GOAL))
                                .map(condition -> "it has " + context.sheet().spell(condition)
                                        + " where that suggests the opposite"))
                        .ifPresent(difference -> slips.add(Finding.of(RULE.warning(
                                        rule.span(),
                                        "with the roles swapped, this rule mirrors the one on line "
                                                + other.span().line() + ", except that " + difference))
                                .also(other.span(), "its mirror image")));
            }
        }
        if (slips.size() <= MOST_SLIPS && mirror.matched() >= LEAST_MIRRORED) {
            // Where other rules differ too, the game may well be meant to be uneven.
            slips.forEach(slip ->
                    report.accept(slip.as(unmatched.size() == 2 * slips.size() ? Severity.WARNING : Severity.NOTE)));
        }
    }
}
