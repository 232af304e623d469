package gdlanalyze.analyses.lint.dead;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.inquiry.Inquiry;
import gdlanalyze.analyses.inquiry.Liveness;
import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Components;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.topdown.Prover;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A rule, or a branch of an {@code or}, that can fire in no reachable state. One that dies of another finding is left out. */
public final class DeadRule implements PlayRule {
    private static final long WORK = 600_000_000;

    @Override
    public Check rule() {
        return Check.DEAD_RULE;
    }

    @Override
    public void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
        Inquiry inquiry = behaviour.inquiry().orElse(null);
        if (inquiry == null) {
            behaviour.leaveUnfinished(this);
            return;
        }
        Liveness liveness = new Liveness(behaviour.game(), inquiry, behaviour.budget(0.7, WORK));
        List<SourceRule> dead = new ArrayList<>();
        Set<Span> reported = new HashSet<>();
        for (SourceRule rule : facts.usedRules()) {
            if (liveness.isDead(rule.span(), rule.span())
                    || rule.requiredAtoms().stream()
                            .anyMatch(atom -> behaviour.isImpossible(((Literal.Atom) atom).atom()))) {
                dead.add(rule);
            }
        }
        // An update rule is read as a rule for each effect, and fires if any of them does.
        Set<SourceRule> silent = new HashSet<>(dead);
        Set<Span> firing = facts.usedRules().stream()
                .filter(rule -> !silent.contains(rule))
                .map(SourceRule::span)
                .collect(Collectors.toSet());
        dead.removeIf(rule -> firing.contains(rule.span()));
        if (firing.stream().anyMatch(span -> liveness.isOpen(span, span))) {
            behaviour.leaveUnfinished(this);
        }
        for (SourceRule rule : roots(dead, facts)) {
            if (!facts.causes().explains(rule) && !facts.causes().touches(rule.span()) && reported.add(rule.span())) {
                report.accept(Finding.of(Check.DEAD_RULE.warning(
                        rule.span(),
                        "this rule never fires: " + reason(rule, rule.span(), liveness, facts, behaviour))));
            }
        }
        dead.forEach(facts.causes()::blame);
        for (SourceRule rule : facts.usedRules()) {
            for (Formula branch : facts.causes().explains(rule) ? List.<Formula>of() : branches(rule.body())) {
                if (liveness.isOpen(rule.span(), branch.span())) {
                    behaviour.leaveUnfinished(this);
                }
                if (isTraceable(branch, true)
                        && liveness.isDead(rule.span(), branch.span())
                        && !isExplained(branch, facts)
                        && reported.stream().noneMatch(outer -> outer.contains(branch.span()))
                        && reported.add(branch.span())) {
                    report.accept(Finding.of(Check.DEAD_RULE.warning(
                            branch.span(),
                            "the rule never fires by this branch: "
                                    + reason(rule, branch.span(), liveness, facts, behaviour))));
                }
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

    private static boolean isExplained(Formula branch, Facts facts) {
        List<Literal> literals = new ArrayList<>();
        branch.forEachLiteral(true, literals::add);
        return literals.stream().anyMatch(facts.causes()::explains);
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
    private static List<SourceRule> roots(List<SourceRule> dead, Facts facts) {
        IdentityHashMap<SourceRule, Integer> numbers = new IdentityHashMap<>();
        dead.forEach(rule -> numbers.put(rule, numbers.size()));
        IntArrayList first = IntArrayList.from(0);
        IntArrayList needs = new IntArrayList();
        for (SourceRule rule : dead) {
            for (Literal atom : rule.requiredAtoms()) {
                List<SourceRule> givers = facts.givers(((Literal.Atom) atom).atom());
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

    private static String reason(SourceRule rule, Span part, Liveness liveness, Facts facts, Behaviour behaviour) {
        List<Literal> required = new ArrayList<>();
        for (Formula formula : rule.body()) {
            formula.forEachLiteral(true, literal -> {
                boolean plain = !(formula instanceof Formula.Junction)
                        && !(formula instanceof Formula.Not not && not.operand() instanceof Formula.Junction);
                if (plain || literal.span().equals(part)) {
                    required.add(literal);
                }
            });
        }
        for (Literal literal : required) {
            if (literal instanceof Literal.Atom atom && atom.positive()) {
                if (behaviour.isImpossible(atom.atom())) {
                    return facts.sheet().spell(atom.atom()) + " holds in no reachable state";
                }
                if (required.stream()
                        .anyMatch(other -> other instanceof Literal.Atom negated
                                && !negated.positive()
                                && negated.atom().equals(atom.atom()))) {
                    return "it asks for " + facts.sheet().spell(atom.atom()) + " and for its negation";
                }
            }
        }
        return Attempt.of(() -> staticKiller(required, facts, behaviour))
                .result()
                .flatMap(found -> found)
                .or(() -> liveness.invariants(rule.span(), part)
                        // They are told in GDL, in which a translation's helpers would show.
                        .filter(unused -> facts.sheet().lowering().glosses().isEmpty())
                        .map(invariants -> "its conditions exclude each other, since always " + invariants))
                .orElse("its conditions hold together in no reachable state");
    }

    /** The first condition that leaves no solution, among those that are the same in every state. */
    private static Optional<String> staticKiller(List<Literal> required, Facts facts, Behaviour behaviour) {
        List<Literal> fixed = new ArrayList<>();
        Prover prover = behaviour.machine().in(Set.of());
        for (Literal literal : required) {
            if (literal instanceof Literal.Atom atom
                    && !behaviour.game().isDynamic(atom.relation())
                    && (atom.positive() || Rule.boundBy(fixed).containsAll(atom.variables()))) {
                fixed.add(literal);
                if (prover.conclusions(new Rule(Struct.of(Signature.generatedName("fires", 0)), fixed, Span.START))
                        .isEmpty()) {
                    return Optional.of(
                            facts.sheet().spell(atom.positive() ? atom.atom() : Struct.of("not", atom.atom()))
                                    + " never holds" + (fixed.size() > 1 ? " with the facts before it" : ""));
                }
            }
        }
        return Optional.empty();
    }
}
