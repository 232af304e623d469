package gdlanalyze.analyses.transform.optimize;

import static java.util.Objects.requireNonNull;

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
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites the rules that cost much, and keeps a change only if it makes the rule's own sampled calls clearly cheaper. */
final class Tuner {
    private static final int ROUNDS = 7;
    private static final double CLEARLY = 0.88;
    // A rule that takes less of the whole than this is left alone.
    private static final double NEGLIGIBLE = 0.004;

    private static final long MAX_PLAY = 3 * PrologCostModel.MAX_QUESTION;
    private static final int PER_ANSWER = 40;
    private static final int FEW_SCENES = 3;
    private static final int SHORT_RULE = 6;
    private static final String REORDERED = "the conditions are in an order that is cheaper in sampled states";
    // A rule is measured on as many of its calls as cost about this much.
    private static final long MEASURE = 150_000;

    private final RuleMachine machine;
    private final List<PrologCostModel.Scene> scenes;
    private final List<PrologCostModel.Scene> few;
    private final Set<Pass> passes;
    private final Simplifier quiet;
    private final List<Optimized.Change> changes;
    private final List<SourceRule> program;
    private final FreshNames names;
    // Of the written and the planned order of a rule, the one that is not in the program.
    private final IdentityHashMap<SourceRule, SourceRule> otherOrder = new IdentityHashMap<>();

    Tuner(
            RuleMachine machine,
            List<SourceRule> program,
            List<PrologCostModel.Scene> scenes,
            Set<Pass> passes,
            Simplifier quiet,
            List<Optimized.Change> changes) {
        this.machine = machine;
        this.program = new ArrayList<>(program);
        this.scenes = scenes;
        this.few = scenes.subList(0, Math.min(FEW_SCENES, scenes.size()));
        this.passes = passes;
        this.quiet = quiet;
        this.changes = changes;
        this.names = new FreshNames(Stream.concat(program.stream(), machine.game().sheet().rules().stream())
                .toList());
    }

    /** What the scenes cost. Beyond {@code most} it is a guess. */
    static long cost(
            RuleMachine machine,
            List<SourceRule> program,
            List<PrologCostModel.Scene> scenes,
            long most,
            Budget budget) {
        return new PrologCostModel(machine.game().roles(), program, budget).play(scenes, most, new IdentityHashMap<>());
    }

    /** The rules as they are when nothing more helps, or the budget ends. */
    List<SourceRule> run(Budget budget) {
        Attempt.run(() -> {
            if (passes.contains(Pass.ORDER)) {
                untangle(budget);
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
        Plans.Plan best = Plans.of(machine.game().roles(), program, scenes, few, Share.PLANS.of(budget)).stream()
                .min(Comparator.comparingLong(Plans.Plan::cost))
                .orElse(new Plans.Plan(program, 0));
        long enough = (long) (best.cost() / CLEARLY);
        boolean better = cost(machine, program, few, enough, budget) >= enough;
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

    private void unroll(Budget budget) {
        DependencyGraph graph = SourceRule.dependencies(program);
        Map<Signature, Set<Signature>> components = graph.componentOfEach();
        long present = cost(machine, program, few, MAX_PLAY, budget);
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
                long measured = cost(machine, other, few, present, budget);
                if (measured < (1 - NEGLIGIBLE) * present) {
                    present = measured;
                    program.clear();
                    program.addAll(other);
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
        PrologCostModel costModel = new PrologCostModel(machine.game().roles(), program, budget);
        IdentityHashMap<SourceRule, PrologCostModel.Usage> usage = new IdentityHashMap<>();
        long total = costModel.play(scenes, MAX_PLAY, usage);
        Rewrites rewrites = new Rewrites(program, names, quiet);
        // Rules that are quick to measure come first. Improving them makes their callers quicker to measure too.
        for (SourceRule rule : program.stream()
                .filter(one -> usage.containsKey(one) && usage.get(one).weighted > NEGLIGIBLE * total)
                .sorted(Comparator.comparingLong(
                        one -> requireNonNull(usage.get(one)).perCall()))
                .toList()) {
            List<PrologCostModel.Call> all = requireNonNull(usage.get(rule)).calls;
            List<PrologCostModel.Call> calls = all.subList(0, (int) Math.min(
                    all.size(), 2 + MEASURE / requireNonNull(usage.get(rule)).perCall()));
            long present = costModel.measure(List.of(rule), calls, PER_ANSWER, PrologCostModel.MAX_QUESTION);
            List<Rewrites.Proposal> proposals = new ArrayList<>();
            if (passes.contains(Pass.ORDER)) {
                proposals.add(new Rewrites.Proposal(
                        Pass.ORDER, REORDERED, List.of(order(rule, calls, present, costModel)), List.of()));
            }
            proposals.addAll(rewriting && passes.contains(Pass.UNFOLD) ? rewrites.unfoldings(rule) : List.of());
            proposals.addAll(rewriting && passes.contains(Pass.SPLIT) ? rewrites.splits(rule) : List.of());
            long least = (long) (CLEARLY * present);
            Rewrites.Proposal best = null;
            for (Rewrites.Proposal proposal : proposals) {
                proposal.helpers().forEach(costModel::add);
                long measured = costModel.measure(proposal.rules(), calls, PER_ANSWER, least);
                best = measured < least ? proposal : best;
                least = Math.min(least, measured);
            }
            if (best != null) {
                costModel.replace(rule, best.rules());
                int at = program.indexOf(rule);
                program.remove(at);
                program.addAll(
                        at,
                        Stream.concat(best.rules().stream(), best.helpers().stream())
                                .toList());
                // A rule and its copies may be reordered many times, which is told once.
                String factor = best.pass() == Pass.ORDER
                        ? ""
                        : String.format(Locale.ROOT, "; %.1f times fewer steps", present / (least + 1.0));
                changes.add(new Optimized.Change(best.pass(), rule.span(), best.reason() + factor));
            }
        }
    }

    /** Starts from the better of the written and the planned order, and moves single conditions while that helps. */
    private SourceRule order(
            SourceRule rule, List<PrologCostModel.Call> calls, long present, PrologCostModel costModel) {
        int size = rule.body().size();
        if (size < 2) {
            return rule;
        }
        SourceRule other = otherOrder.getOrDefault(rule, rule);
        long least = other.equals(rule) ? present : costModel.measure(List.of(other), calls, PER_ANSWER, present);
        SourceRule best = least < present ? other : rule;
        Set<List<Span>> tried = new HashSet<>();
        for (int from = size - 1; from >= 0; from--) {
            for (int to : places(from, size)) {
                List<Formula> body = new ArrayList<>(best.body());
                body.add(to, body.remove(from));
                SourceRule moved = rule.with(rule.head(), Ordering.bindersFirst(body));
                long measured =
                        tried.add(moved.body().stream().map(Formula::span).toList())
                                ? costModel.measure(List.of(moved), calls, PER_ANSWER, least)
                                : least;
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
