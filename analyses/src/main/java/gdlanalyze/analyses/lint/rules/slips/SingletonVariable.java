package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.NearNames;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A variable that stands once in its rule, and is one slip of the keyboard from another. GDL has no wildcard, so most are meant. */
public final class SingletonVariable implements TextRule {

    public static final Check RULE = new Check("singleton-variable", Check.Group.SLIP);
    private static final int SHORTEST = 5;

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        for (SourceRule rule : context.usedRules()) {
            Map<String, Integer> uses = uses(rule);
            uses.keySet().removeIf(name -> context.sheet().spell(name).equals("_"));
            Set<String> reported = new HashSet<>();
            uses.forEach((name, count) -> {
                for (String other : count == 1 ? uses.keySet() : Set.<String>of()) {
                    if (isSlip(name, other) && !reported.contains(other) && reported.add(name)) {
                        report.accept(Finding.of(RULE.warning(
                                context.sheet().locate(name, rule.span()),
                                context.sheet().spell(name)
                                        + " stands only once in this rule, so it matches anything; is it the same as "
                                        + context.sheet().spell(other) + "?")));
                    }
                }
            });
        }
    }

    /** How often each variable stands in a rule. */
    static Map<String, Integer> uses(SourceRule rule) {
        List<Variable> all = new ArrayList<>();
        rule.asTerm().collectVariables(all);
        Map<String, Integer> uses = new LinkedHashMap<>();
        all.forEach(variable -> uses.merge(variable.name(), 1, Integer::sum));
        return uses;
    }

    /** Authors tell variables apart by a digit, by a letter at either end, or by one letter for an axis. */
    private static boolean isSlip(String one, String other) {
        if (Math.min(one.length(), other.length()) < SHORTEST
                || Math.max(one.length(), other.length()) > 60
                || Math.abs(one.length() - other.length()) > 1
                || NearNames.distance(one, other) != 1) {
            return false;
        }
        int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        String longer = one.length() >= other.length() ? one : other;
        boolean swapped =
                one.length() == other.length() && !one.substring(at + 1).equals(other.substring(at + 1));
        boolean inside = at > 1 && at < longer.length() - 1 && Character.isLetter(longer.charAt(at));
        return swapped
                ? Character.isLetter(one.charAt(at)) && Character.isLetter(other.charAt(at)) && at > 1
                : inside && one.length() != other.length();
    }
}
