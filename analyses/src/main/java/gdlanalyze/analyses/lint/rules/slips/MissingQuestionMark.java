package gdlanalyze.analyses.lint.rules.slips;

import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.TextRule;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A constant has the name of a variable of its rule, and the game has no other use for it. */
public final class MissingQuestionMark implements TextRule {

    public static final Check RULE = new Check("missing-question-mark", Check.Group.SLIP);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, Consumer<Finding> report) {
        if (context.sheet().dialect() != Dialect.KIF) {
            return;
        }
        Set<String> meant = new HashSet<>();
        IdentityHashMap<SourceRule, Set<String>> suspects = new IdentityHashMap<>();
        for (SourceRule rule : context.written()) {
            Set<String> variables = rule.body().isEmpty()
                    ? Set.of()
                    : SingletonVariable.uses(rule).keySet();
            Consumer<Struct> visit = atom -> atom.args()
                    .forEach(arg -> arg.forEachPart(part -> {
                        if (part instanceof Struct constant && constant.arity() == 0) {
                            (!variables.isEmpty() && variables.contains("?" + constant.name())
                                            ? suspects.computeIfAbsent(rule, unused -> new TreeSet<>())
                                            : meant)
                                    .add(constant.name());
                        }
                    }));
            visit.accept(rule.head());
            rule.body()
                    .forEach(formula -> formula.mapLeaves(leaf -> {
                        visit.accept(leaf.asTerm());
                        return leaf;
                    }));
        }
        for (SourceRule rule : context.written()) {
            for (String name : suspects.getOrDefault(rule, Set.of())) {
                if (!meant.contains(name) && isOdd(rule, name, context)) {
                    report.accept(Finding.of(RULE.warning(
                            context.sheet().locate(name, rule.span()),
                            context.quote(name) + " is a constant here, but the rule has the variable "
                                    + context.sheet().spell("?" + name) + "; is the '?' missing?")));
                    rule.literals().stream()
                            .filter(literal -> mentions(literal, name))
                            .forEach(literal -> context.followUps().blame(rule, literal));
                }
            }
        }
    }

    private static boolean mentions(Literal literal, String name) {
        return Arrays.asList(literal.toString().split("[() ]", -1)).contains(name);
    }

    /** One letter, such as the mark x beside the column ?x, counts only if the variable is left with no purpose. */
    private static boolean isOdd(SourceRule rule, String name, LintContext context) {
        boolean lonely = SingletonVariable.uses(rule).getOrDefault("?" + name, 0) == 1;
        return name.length() > 1 || (lonely && context.domains().isEmpty());
    }
}
