package gdlanalyze.analyses.optimize;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Rewrites the rules that cost much, and keeps a change only if it makes the rule's own sampled calls clearly cheaper. */
final class Tuner {
    private static final int ROUNDS = 8;
    private static final double CLEARLY = 0.88;
    // A rule that takes less of the whole than this is left alone.
    private static final double NEGLIGIBLE = 0.004;
    private static final long MAX_QUESTION = 4_000_000;
    private static final int PER_ANSWER = 40;
    private static final int FEW_SCENES = 3;
    // A rule is measured on as many of its calls as cost about this much.
    private static final long MEASURE = 150_000;

    private final RuleMachine machine;
    private final List<Reasoner.Scene> scenes;
    private final Set<Pass> passes;
    private final Simplifier quiet;
    private final List<Optimized.Change> changes;
    private final List<SourceRule> program;
    private final FreshNames names;

    Tuner(
            RuleMachine machine,
            List<SourceRule> program,
            List<Reasoner.Scene> scenes,
            Set<Pass> passes,
            Simplifier quiet,
            List<Optimized.Change> changes) {
        this.machine = machine;
        this.program = new ArrayList<>(program);
        this.scenes = scenes;
        this.passes = passes;
        this.quiet = quiet;
        this.changes = changes;
        this.names = new FreshNames(Stream.concat(program.stream(), machine.game().sheet().rules().stream())
                .toList());
    }

    static long cost(RuleMachine machine, List<SourceRule> program, List<Reasoner.Scene> scenes, Budget budget) {
        return new Reasoner(machine.game().roles(), program, budget)
                .play(scenes, MAX_QUESTION, new IdentityHashMap<>());
    }

    /** The rules as they are when nothing more helps, or the budget ends. */
    List<SourceRule> run(Budget budget) {
        Attempt.run(() -> {
            if (passes.contains(Pass.ORDER)) {
                untangle(budget);
            }
            int before = -1;
            for (int round = 0; round < ROUNDS && before != changes.size(); round++) {
                before = changes.size();
                round(round > 0 || !passes.contains(Pass.ORDER), budget);
                if (round == 0 && passes.contains(Pass.UNFOLD)) {
                    unroll(budget);
                }
                before = round == 0 ? -1 : before;
            }
        });
        return program;
    }

    /** Where a question passes its limit, all orders measure the same. So the rules first get an order that needs no measuring. */
    private void untangle(Budget budget) {
        List<Reasoner.Scene> few = scenes.subList(0, Math.min(FEW_SCENES, scenes.size()));
        if (few.isEmpty()) {
            return;
        }
        List<SourceRule> joined = Joins.order(program, few.get(0).state, budget);
        long present = cost(machine, program, few, budget);
        if (cost(machine, joined, few, budget) < (present < MAX_QUESTION ? CLEARLY : 1.1) * present) {
            for (int i = 0; i < joined.size(); i++) {
                if (!joined.get(i).equals(program.set(i, joined.get(i)))) {
                    changes.add(new Optimized.Change(
                            Pass.ORDER,
                            joined.get(i).span(),
                            "each condition follows those that bind most of its variables"));
                }
            }
        }
    }

    private void unroll(Budget budget) {
        List<Reasoner.Scene> few = scenes.subList(0, Math.min(FEW_SCENES, scenes.size()));
        DependencyGraph graph = SourceRule.dependencies(program);
        for (Signature relation :
                graph.recursive().stream().sorted(TermOrder::compare).toList()) {
            List<SourceRule> own = program.stream()
                    .filter(rule -> rule.relation().equals(relation))
                    .toList();
            machine.charge(budget.share(0.05));
            Optional<List<SourceRule>> copies =
                    graph.componentOfEach().getOrDefault(relation, Set.of()).size() > 1
                            ? Optional.empty()
                            : Attempt.of(() -> Unroller.unroll(machine, own, names))
                                    .result()
                                    .flatMap(found -> found);
            if (copies.isPresent()) {
                List<SourceRule> other = new ArrayList<>(program);
                other.removeAll(own);
                other.addAll(program.indexOf(own.get(0)), copies.get());
                if (cost(machine, other, few, budget) < (1 - NEGLIGIBLE) * cost(machine, program, few, budget)) {
                    program.clear();
                    program.addAll(other);
                    changes.add(new Optimized.Change(
                            Pass.UNFOLD,
                            own.get(0).span(),
                            "'" + relation.name()
                                    + "' steps along a fixed table, and is unfolded to its greatest depth"));
                }
            }
        }
    }

    private void round(boolean rewriting, Budget budget) {
        Reasoner reasoner = new Reasoner(machine.game().roles(), program, budget);
        IdentityHashMap<SourceRule, Reasoner.Usage> usage = new IdentityHashMap<>();
        long total = reasoner.play(scenes, MAX_QUESTION, usage);
        Rewrites rewrites = new Rewrites(program, names, quiet);
        // Rules that are quick to measure come first. Improving them makes their callers quicker to measure too.
        for (SourceRule rule : program.stream()
                .filter(one -> usage.containsKey(one) && usage.get(one).weighted > NEGLIGIBLE * total)
                .sorted(Comparator.comparingLong(
                        one -> requireNonNull(usage.get(one)).perCall()))
                .toList()) {
            List<Reasoner.Call> all = requireNonNull(usage.get(rule)).calls;
            List<Reasoner.Call> calls = all.subList(0, (int) Math.min(
                    all.size(), 2 + MEASURE / requireNonNull(usage.get(rule)).perCall()));
            long present = reasoner.measure(List.of(rule), calls, PER_ANSWER, MAX_QUESTION);
            List<Rewrites.Proposal> proposals = new ArrayList<>();
            if (passes.contains(Pass.ORDER)) {
                proposals.add(new Rewrites.Proposal(
                        Pass.ORDER,
                        "the conditions are in a cheaper order",
                        List.of(order(rule, calls, present, reasoner)),
                        List.of()));
            }
            proposals.addAll(rewriting && passes.contains(Pass.UNFOLD) ? rewrites.unfoldings(rule) : List.of());
            proposals.addAll(rewriting && passes.contains(Pass.SPLIT) ? rewrites.splits(rule) : List.of());
            long least = (long) (CLEARLY * present);
            Rewrites.Proposal best = null;
            for (Rewrites.Proposal proposal : proposals) {
                proposal.helpers().forEach(reasoner::add);
                long measured = reasoner.measure(proposal.rules(), calls, PER_ANSWER, least);
                best = measured < least ? proposal : best;
                least = Math.min(least, measured);
            }
            if (best != null) {
                reasoner.replace(rule, best.rules());
                int at = program.indexOf(rule);
                program.remove(at);
                program.addAll(
                        at,
                        Stream.concat(best.rules().stream(), best.helpers().stream())
                                .toList());
                changes.add(new Optimized.Change(
                        best.pass(),
                        rule.span(),
                        best.reason()
                                + String.format(Locale.ROOT, "; %.1f times fewer steps", present / (least + 1.0))));
            }
        }
    }

    /** Starts from the better of the present order and a greedy one, and moves single conditions while that helps. */
    private static SourceRule order(SourceRule rule, List<Reasoner.Call> calls, long present, Reasoner reasoner) {
        int size = rule.body().size();
        if (size < 2) {
            return rule;
        }
        SourceRule greedy = rule.with(rule.head(), greedy(rule, calls, present, reasoner));
        long least = reasoner.measure(List.of(greedy), calls, PER_ANSWER, present);
        SourceRule best = least < present ? greedy : rule;
        Set<List<Span>> tried = new HashSet<>();
        for (int from = size - 1; from > 0; from--) {
            for (int to = from - 1; to >= 0; to = size <= 6 || to == 0 || to == from - 1 ? to - 1 : 0) {
                List<Formula> body = new ArrayList<>(best.body());
                body.add(to, body.remove(from));
                SourceRule moved = rule.with(rule.head(), Ordering.bindersFirst(body));
                long measured =
                        tried.add(moved.body().stream().map(Formula::span).toList())
                                ? reasoner.measure(List.of(moved), calls, PER_ANSWER, least)
                                : least;
                best = measured < least ? moved : best;
                least = Math.min(least, measured);
            }
        }
        return best;
    }

    /** Adds the condition that costs least, counting each of its answers as work for all that must follow. */
    private static List<Formula> greedy(SourceRule rule, List<Reasoner.Call> calls, long most, Reasoner reasoner) {
        List<Reasoner.Call> few = calls.stream()
                .limit(8)
                .map(call -> new Reasoner.Call(call.scene(), call.goal(), false))
                .toList();
        List<Formula> waiting = new ArrayList<>(rule.body());
        List<Formula> ordered = new ArrayList<>();
        Set<Variable> bound = new HashSet<>();
        while (!waiting.isEmpty()) {
            Formula best = null;
            long least = 3 * most;
            for (Formula next : waiting.stream()
                    .filter(formula -> bound.containsAll(Ordering.needs(formula)))
                    .toList()) {
                long measured = reasoner.measure(
                        List.of(rule.with(
                                rule.head(),
                                Stream.concat(ordered.stream(), Stream.of(next)).toList())),
                        few,
                        3 * PER_ANSWER * waiting.size(),
                        least);
                best = best == null || measured < least ? next : best;
                least = Math.min(least, measured);
            }
            if (best == null) {
                return rule.body();
            }
            waiting.remove(best);
            ordered.add(best);
            bound.addAll(best.binds());
        }
        return ordered;
    }
}
