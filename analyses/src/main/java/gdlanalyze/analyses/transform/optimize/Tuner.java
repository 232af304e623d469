package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites the rules that cost much, and keeps a change only if it makes the rule's own sampled calls clearly cheaper. */
final class Tuner {
    private static final int ROUNDS = 9;
    private static final double CLEARLY = 0.94;
    // A rule that takes less of the whole than this is left alone.
    private static final double NEGLIGIBLE = 0.005;
    private static final double WORTH_PROBING = 0.02;

    private static final int FEW_SCENES = 3;
    private static final int SHORT_RULE = 6;
    private static final String REORDERED = "the conditions are in an order that is cheaper in sampled states";

    private final RuleMachine machine;
    private final List<Scene> scenes;
    private final List<Scene> few;
    private final Set<Pass> passes;
    private final Set<Reasoner> reasoners;
    private final Simplifier quiet;
    private final List<Optimized.Change> changes;
    private final List<SourceRule> program;
    private final FreshNames names;
    private final Tuples tuples;
    // Rules on which every rewrite has been tried in vain.
    private final Set<SourceRule> settled = new HashSet<>();
    // Of the written and the planned order of a rule, the one that is not in the program.
    private final IdentityHashMap<SourceRule, SourceRule> otherOrder = new IdentityHashMap<>();

    Tuner(
            RuleMachine machine,
            List<SourceRule> program,
            List<Scene> scenes,
            Set<Pass> passes,
            Set<Reasoner> reasoners,
            Simplifier quiet,
            List<Optimized.Change> changes) {
        this.machine = machine;
        this.program = new ArrayList<>(program);
        this.scenes = scenes;
        this.few = scenes.subList(0, Math.min(FEW_SCENES, scenes.size()));
        this.passes = passes;
        this.reasoners = reasoners;
        this.quiet = quiet;
        this.changes = changes;
        this.names = new FreshNames(Stream.concat(program.stream(), machine.game().sheet().rules().stream())
                .toList());
        this.tuples = new Tuples(names, passes.contains(Pass.FOLD));
    }

    /** The rules as they are when nothing more helps, or the budget ends. */
    List<SourceRule> run(Budget budget) {
        Attempt.run(() -> {
            adopt(tuples.merge(
                    program, rule -> changes.add(new Optimized.Change(Pass.FOLD, rule.span(), Tuples.REASON))));
            if (passes.contains(Pass.ORDER)) {
                untangle(budget);
            }
            if (passes.containsAll(List.of(Pass.ORDER, Pass.UNFOLD))) {
                Attempt.run(() -> specialise(Share.PLANS.of(budget)));
            }
            if (passes.contains(Pass.SPLIT) && reasoners.contains(Reasoner.GGP_BASE)) {
                Attempt.run(() -> probe(Share.PROBING.of(budget)));
            }
            if (passes.contains(Pass.UNFOLD)) {
                Attempt.run(() -> unroll(Share.UNROLLING.of(budget)));
            }
            if (passes.contains(Pass.ORDER)) {
                round(false, budget);
            }
            int before = -1;
            for (int round = 0; round < ROUNDS && before != changes.size(); round++) {
                before = changes.size();
                round(true, budget);
            }
        });
        return program;
    }

    /** Starts from the best plan, unless the written order is about as good. */
    private void untangle(Budget budget) {
        Plans.Plan best = Plans.of(program, scenes, few, Share.PLANS.of(budget)).stream()
                .min(Comparator.comparingLong(Plans.Plan::cost))
                .orElse(new Plans.Plan(program, 0));
        boolean better = Objective.beside(reasoners, best.rules(), few, budget).applyAsDouble(program) * CLEARLY >= 1;
        for (int i = 0; i < program.size(); i++) {
            SourceRule own = program.get(i);
            SourceRule planned = best.rules().get(i);
            if (better && !planned.equals(own)) {
                program.set(i, planned);
                otherOrder.put(planned, own);
                changes.add(new Optimized.Change(Pass.ORDER, own.span(), REORDERED));
            } else {
                otherOrder.put(own, planned);
            }
        }
    }

    private void specialise(Budget budget) {
        List<Optimized.Change> copied = new ArrayList<>();
        List<SourceRule> copies = Specialiser.copyRecursions(
                program,
                names,
                rule -> copied.add(new Optimized.Change(
                        Pass.UNFOLD,
                        rule.span(),
                        "each caller of '" + rule.head().name()
                                + "' has a copy of it, in the order that suits its calls")));
        if (!copied.isEmpty()) {
            Plans.of(copies, scenes, few, Share.PLANS.of(budget)).stream()
                    .min(Comparator.comparingLong(Plans.Plan::cost))
                    .filter(plan ->
                            Objective.beside(reasoners, program, few, budget).applyAsDouble(plan.rules()) < CLEARLY)
                    .ifPresent(plan -> {
                        adopt(plan.rules());
                        changes.addAll(copied);
                    });
        }
    }

    private void adopt(List<SourceRule> rules) {
        program.clear();
        program.addAll(rules);
    }

    private void probe(Budget budget) {
        List<SourceRule> open = program.stream()
                .filter(rule -> rule.body().stream().anyMatch(Formula.Not.class::isInstance))
                .toList();
        Objective objective = new Objective(reasoners, program, scenes, budget);
        Probes probes = new Probes(program, scenes, names, budget);
        for (SourceRule rule : open) {
            Objective.Gauges gauges = objective.of(rule);
            if (gauges.share() > WORTH_PROBING) {
                // Probes are in their best order already, and so many conditions would be costly to move about.
                improve(rule, probes.of(rule), gauges, objective).ifPresent(settled::addAll);
            }
        }
    }

    private void unroll(Budget budget) {
        DependencyGraph graph = SourceRule.dependencies(program);
        Map<Signature, Set<Signature>> components = graph.componentOfEach();

        for (Signature relation : graph.recursive().stream()
                .filter(one -> components.getOrDefault(one, Set.of()).size() == 1)
                .sorted(TermOrder::compare)
                .toList()) {
            List<SourceRule> own = program.stream()
                    .filter(rule -> rule.relation().equals(relation))
                    .toList();
            machine.charge(Share.TUNING_QUERY.of(budget));
            for (List<SourceRule> variant : Stream.of(
                            own.stream().map(this::withRecursionLast).toList(), own)
                    .distinct()
                    .toList()) {
                List<SourceRule> copies = Attempt.of(() -> Unroller.unroll(machine, variant, names))
                        .result()
                        .flatMap(found -> found)
                        .orElse(List.of());
                if (copies.isEmpty()) {
                    break;
                }
                List<SourceRule> other = new ArrayList<>(program);
                other.removeAll(own);
                other.addAll(program.indexOf(own.get(0)), copies);
                if (Objective.beside(reasoners, program, few, budget).applyAsDouble(other) < 1 - NEGLIGIBLE) {
                    adopt(other);
                    changes.add(new Optimized.Change(
                            Pass.UNFOLD,
                            own.get(0).span(),
                            "'" + relation.name()
                                    + "' steps along a fixed table, and is unfolded to its greatest depth"));
                    break;
                }
            }
        }
    }

    /** To recurse first suits a player that keeps tables, but unfolded rules have none. */
    private SourceRule withRecursionLast(SourceRule rule) {
        List<Formula> body = new ArrayList<>(rule.body());
        body.sort(Comparator.comparing(formula -> formula.asTerm().signature().equals(rule.relation())));
        return passes.contains(Pass.ORDER) ? rule.with(rule.head(), Ordering.bindersFirst(body)) : rule;
    }

    private void round(boolean rewriting, Budget budget) {
        Objective objective = new Objective(reasoners, program, scenes, budget);
        Rewrites rewrites = new Rewrites(program, names, quiet, tuples);
        DependencyGraph graph = SourceRule.dependencies(program);
        Folds folds = new Folds(graph, names);
        // Callees come first. Improving them makes their callers quicker to measure too.
        Map<Signature, List<SourceRule>> rules = program.stream()
                .filter(rule -> !rule.body().isEmpty())
                .collect(Collectors.groupingBy(SourceRule::relation));
        for (SourceRule rule : graph.components().stream()
                .flatMap(component -> component.relations().stream().sorted(TermOrder::compare))
                .flatMap(relation -> rules.getOrDefault(relation, List.of()).stream())
                .filter(one -> !settled.contains(one))
                .toList()) {
            Objective.Gauges gauges = objective.of(rule);
            if (gauges.share() <= NEGLIGIBLE) {
                continue;
            }
            List<Rewrites.Proposal> proposals = new ArrayList<>();
            if (passes.contains(Pass.ORDER)) {
                proposals.add(new Rewrites.Proposal(Pass.ORDER, REORDERED, List.of(order(rule, gauges)), List.of()));
            }
            proposals.addAll(rewriting && passes.contains(Pass.UNFOLD) ? rewrites.unfoldings(rule) : List.of());
            proposals.addAll(rewriting && passes.contains(Pass.SPLIT) ? rewrites.splits(rule) : List.of());
            proposals.addAll(rewriting && passes.contains(Pass.FOLD) ? folds.of(rule) : List.of());
            if (improve(rule, proposals, gauges, objective).isEmpty() && rewriting) {
                settled.add(rule);
            }
        }
    }

    /** Gives the rules that it has put in the place of this one, if any. */
    private Optional<List<SourceRule>> improve(
            SourceRule rule, List<Rewrites.Proposal> proposals, Objective.Gauges gauges, Objective objective) {
        double least = CLEARLY;
        Rewrites.Proposal best = null;
        for (Rewrites.Proposal proposal : proposals) {
            proposal.helpers().forEach(objective::add);
            double measured = proposal.rules().equals(List.of(rule)) ? 1 : gauges.ratio(proposal.rules(), least);
            best = measured < least ? proposal : best;
            least = Math.min(least, measured);
        }
        if (best == null) {
            return Optional.empty();
        }
        objective.replace(rule, best.rules());
        int at = program.indexOf(rule);
        program.remove(at);
        program.addAll(
                at,
                Stream.concat(best.rules().stream(), best.helpers().stream()).toList());
        changes.add(new Optimized.Change(best.pass(), rule.span(), best.reason()));
        return Optional.of(best.rules());
    }

    /** Starts from the better of the written and the planned order, and moves single conditions while that helps. */
    private SourceRule order(SourceRule rule, Objective.Gauges gauges) {
        int size = rule.body().size();
        if (size < 2) {
            return rule;
        }
        SourceRule other = otherOrder.getOrDefault(rule, rule);
        double least = other.equals(rule) ? 1 : Math.min(1, gauges.ratio(List.of(other), 1));
        SourceRule best = least < 1 ? other : rule;
        Set<List<Formula>> tried = new HashSet<>(List.of(rule.body()));
        for (int from = size - 1; from >= 0; from--) {
            for (int to : places(from, size)) {
                List<Formula> body = new ArrayList<>(best.body());
                body.add(to, body.remove(from));
                SourceRule moved = rule.with(rule.head(), Ordering.bindersFirst(body));
                double measured = tried.add(moved.body()) ? gauges.ratio(List.of(moved), least) : least;
                best = measured < least ? moved : best;
                least = Math.min(least, measured);
            }
        }
        return best;
    }

    /** Where a condition is tried: last, and in each earlier place, or in a long rule only one place earlier and first. */
    private static int[] places(int from, int size) {
        return IntStream.iterate(size - 1, to -> to >= 0, to -> to - 1)
                .filter(to -> to != from)
                .filter(to -> to == size - 1 || (to < from && (size <= SHORT_RULE || to == from - 1 || to == 0)))
                .toArray();
    }
}
