package gdlanalyze.analyses.lint.rules.dead;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.check.inquiry.DeadRules;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A rule, or a branch of an {@code or}, that can fire in no reachable state. One that dies of another finding is left out. */
public final class DeadRule implements PlayRule {

    public static final Check RULE = new Check("dead-rule", Check.Group.DEAD_CODE);

    @Override
    public Check rule() {
        return RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Inquiry inquiry = played.inquiry().orElse(null);
        if (inquiry == null) {
            played.leaveUnfinished(this);
            checkFacts(context, played, report);
            return;
        }
        DeadRules deadRules = new DeadRules(played.game(), inquiry, played.budget(Share.DEAD_RULES));
        List<SourceRule> dead = new ArrayList<>();
        Set<Span> reported = new HashSet<>();
        for (SourceRule rule : context.usedRules()) {
            if (deadRules.isDead(rule.span(), rule.span())
                    || rule.requiredAtoms().stream()
                            .anyMatch(atom -> played.isImpossible(((Literal.Atom) atom).atom()))) {
                dead.add(rule);
            }
        }
        // An update rule is read as a rule for each effect, and fires if any of them does.
        Set<SourceRule> silent = new HashSet<>(dead);
        Set<Span> firing = context.usedRules().stream()
                .filter(rule -> !silent.contains(rule))
                .map(SourceRule::span)
                .collect(Collectors.toSet());
        dead.removeIf(rule -> firing.contains(rule.span()));
        if (firing.stream().anyMatch(span -> deadRules.isOpen(span, span))) {
            played.leaveUnfinished(this);
        }
        for (SourceRule rule : roots(dead, context)) {
            if (!context.followUps().explains(rule)
                    && !context.followUps().touches(rule.span())
                    && reported.add(rule.span())) {
                report.accept(Finding.of(RULE.warning(
                        rule.span(),
                        "this rule never fires: " + reason(rule, rule.span(), deadRules, context, played))));
            }
        }
        dead.forEach(context.followUps()::blame);
        for (SourceRule rule : context.usedRules()) {
            for (Formula branch : context.followUps().explains(rule) ? List.<Formula>of() : branches(rule.body())) {
                if (deadRules.isOpen(rule.span(), branch.span())) {
                    played.leaveUnfinished(this);
                }
                if (isTraceable(branch, true)
                        && deadRules.isDead(rule.span(), branch.span())
                        && !isExplained(branch, context)
                        && reported.stream().noneMatch(outer -> outer.contains(branch.span()))
                        && reported.add(branch.span())) {
                    report.accept(Finding.of(RULE.warning(
                            branch.span(),
                            "the rule never fires by this branch: "
                                    + reason(rule, branch.span(), deadRules, context, played))));
                }
            }
        }
    }

    /** With no circuit, it still finds the rules that no state at all could make fire. */
    private static void checkFacts(LintContext context, PlayContext played, Consumer<Finding> report) {
        Map<Span, Long> copies =
                context.usedRules().stream().collect(Collectors.groupingBy(SourceRule::span, Collectors.counting()));
        Budget budget = played.budget(Share.DEAD_RULES);
        for (SourceRule rule : context.usedRules()) {
            if (copies.getOrDefault(rule.span(), 0L) == 1
                    && !context.followUps().explains(rule)
                    && !context.followUps().touches(rule.span())) {
                RuleMachine machine = played.machine();
                machine.charge(Share.ONE_DEAD_RULE.of(budget));
                new Conditions(rule, rule.span(), context).neverHold(machine).ifPresent(reason -> {
                    report.accept(Finding.of(RULE.warning(rule.span(), "this rule never fires: " + reason)));
                    context.followUps().blame(rule);
                });
            }
        }
    }

    /** The ways of a rule are told apart by their literals, so a branch that can hold without any leaves no trace in them. */
    private static boolean isTraceable(Formula formula, boolean positive) {
        if (formula instanceof Formula.Junction junction) {
            Predicate<Formula> traceable = part -> isTraceable(part, positive);
            return junction.all() == positive
                    ? junction.operands().stream().anyMatch(traceable)
                    : junction.operands().stream().allMatch(traceable);
        }
        return !(formula instanceof Formula.Not not) || isTraceable(not.operand(), !positive);
    }

    private static boolean isExplained(Formula branch, LintContext context) {
        List<Literal> literals = new ArrayList<>();
        branch.forEachLiteral(true, literals::add);
        return literals.stream().anyMatch(context.followUps()::explains);
    }

    private static List<Formula> branches(List<Formula> formulas) {
        List<Formula> branches = new ArrayList<>();
        for (Formula formula : formulas) {
            if (formula instanceof Formula.Junction junction) {
                branches.addAll(junction.all() ? List.of() : junction.operands());
                branches.addAll(branches(junction.operands()));
            }
        }
        return branches;
    }

    /** The dead rules that do not need an atom which only other dead rules give. Of some that need each other, the first. */
    private static List<SourceRule> roots(List<SourceRule> dead, LintContext context) {
        IdentityHashMap<SourceRule, Integer> numbers = new IdentityHashMap<>();
        dead.forEach(rule -> numbers.put(rule, numbers.size()));
        IntArrayList first = IntArrayList.from(0);
        IntArrayList needs = new IntArrayList();
        for (SourceRule rule : dead) {
            for (Literal atom : rule.requiredAtoms()) {
                List<SourceRule> givers = context.givers(((Literal.Atom) atom).atom());
                if (givers.stream().allMatch(numbers::containsKey)) {
                    givers.forEach(giver -> needs.add(requireNonNull(numbers.get(giver))));
                }
            }
            first.add(needs.size());
        }
        Components components = Components.find(first.toArray(), needs.toArray());
        return IntStream.range(0, components.count())
                .filter(c -> Arrays.stream(components.members(c))
                        .flatMap(r -> IntStream.range(first.get(r), first.get(r + 1)))
                        .allMatch(edge -> components.of()[needs.get(edge)] == c))
                .mapToObj(
                        c -> dead.get(Arrays.stream(components.members(c)).min().orElseThrow()))
                .toList();
    }

    private static String reason(
            SourceRule rule, Span part, DeadRules deadRules, LintContext context, PlayContext played) {
        Conditions conditions = new Conditions(rule, part, context);
        return conditions
                .unreachable(played)
                .or(() -> conditions.neverHold(played.machine()))
                .or(() -> deadRules
                        .invariants(rule.span(), part)
                        // They are told in GDL, in which a translation's helpers would show.
                        .filter(unused -> context.sheet().lowering().glosses().isEmpty())
                        .map(invariants -> "its conditions exclude each other, since always " + invariants))
                .orElse("its conditions hold together in no reachable state");
    }
}
