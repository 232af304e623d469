package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives a way out to a player that finds every proof even under a {@code not}, as ggp-base does. Before "no move is possible", the rule
 * asks "no move in column 1", "no move in column 2" and so on. Those follow from it, so the meaning stays, and the first that fails ends the
 * rule.
 */
final class Probes {
    private static final int MAX_PROBES = 10;
    private static final int MAX_RULES = 4;

    private final Map<Signature, List<SourceRule>> definitions;
    private final Set<Signature> recursive;
    private final GgpBaseCostModel evaluator;
    private final List<Scene> scenes;
    private final FreshNames names;

    Probes(List<SourceRule> program, List<Scene> scenes, FreshNames names, Budget budget) {
        this.definitions = program.stream().collect(Collectors.groupingBy(SourceRule::relation));
        this.recursive = SourceRule.dependencies(program).recursive();
        this.evaluator = new GgpBaseCostModel(program, budget);
        // The values come from half of the scenes, so that the other half shows how well they do elsewhere.
        this.scenes = scenes.subList(scenes.size() / 2, scenes.size());
        this.names = names;
    }

    List<Rewrites.Proposal> of(SourceRule rule) {
        List<Rewrites.Proposal> proposals = new ArrayList<>();
        for (Formula formula : rule.body()) {
            if (formula instanceof Formula.Not not
                    && not.operand() instanceof Formula.Sentence call
                    && !recursive.contains(call.atom().signature())) {
                List<SourceRule> callees = definitions.getOrDefault(call.atom().signature(), List.of());
                callees.stream()
                        .filter(callee -> callees.size() <= MAX_RULES && Unifier.mayOverlap(callee.head(), call.atom()))
                        .forEach(callee -> propose(rule, not, callee, proposals));
            }
        }
        return proposals;
    }

    /** One proposal for each variable of the callee that its head leaves out, and one for all those of each condition. */
    private void propose(SourceRule rule, Formula.Not test, SourceRule callee, List<Rewrites.Proposal> into) {
        List<Variable> inner = callee.body().stream()
                .flatMap(formula -> formula.binds().stream())
                .distinct()
                .filter(variable -> !callee.head().variables().contains(variable))
                .toList();
        if (inner.isEmpty()) {
            return;
        }
        Struct call = test.operand().asTerm();
        Struct all = names.atom(
                "proof",
                Stream.concat(callee.head().args().stream(), inner.stream()).toList());
        evaluator.add(callee.with(all, callee.body()));
        Struct goal = new Struct(
                all.name(), extended(Calls.instance(call, Map.of()), Collections.nCopies(inner.size(), Scene.HOLE)));
        // The proofs of one call in one scene are a case. A probe should succeed in as many cases as may be.
        List<List<Struct>> cases = scenes.stream()
                .flatMap(scene -> evaluator.answers(scene, goal).stream()
                        .collect(Collectors.groupingBy(
                                proof -> proof.args().subList(0, call.arity()),
                                LinkedHashMap::new,
                                Collectors.toList()))
                        .values()
                        .stream())
                .toList();
        for (List<Variable> fixed : Stream.concat(
                        inner.stream().map(List::of),
                        callee.body().stream()
                                .map(formula -> inner.stream()
                                        .filter(formula.binds()::contains)
                                        .toList()))
                .filter(some -> !some.isEmpty())
                .distinct()
                .toList()) {
            List<List<Term>> values = likeliest(
                    cases,
                    proof -> fixed.stream()
                            .map(one -> proof.arg(call.arity() + inner.indexOf(one)))
                            .toList());
            if (values.size() > 1) {
                Struct helper = names.atom("part_of_" + FreshNames.stem(call.name()), extended(callee.head(), fixed));
                List<Formula> body = new ArrayList<>(rule.body());
                body.addAll(
                        body.indexOf(test),
                        values.stream()
                                .map(value -> new Formula.Not(
                                        new Formula.Sentence(
                                                new Struct(helper.name(), extended(call, value)), test.span()),
                                        test.span()))
                                .toList());
                into.add(new Rewrites.Proposal(
                        Pass.SPLIT,
                        "a proof of " + call + " is sought in " + values.size() + " small parts first",
                        List.of(rule.with(rule.head(), body)),
                        List.of(callee.with(helper, callee.body()))));
            }
        }
    }

    /** The values of some arguments. Each choice is in the most cases that those before it miss, or among equals, in the most cases. */
    private static List<List<Term>> likeliest(List<List<Struct>> cases, Function<Struct, List<Term>> arguments) {
        Map<List<Term>, BitSet> found = new LinkedHashMap<>();
        IntStream.range(0, cases.size())
                .forEach(at -> cases.get(at)
                        .forEach(proof -> found.computeIfAbsent(arguments.apply(proof), unused -> new BitSet())
                                .set(at)));
        List<List<Term>> chosen = new ArrayList<>();
        BitSet covered = new BitSet();
        while (!found.isEmpty() && chosen.size() < MAX_PROBES) {
            Map.Entry<List<Term>, BitSet> best = Collections.max(
                    found.entrySet(),
                    Comparator.<Map.Entry<List<Term>, BitSet>>comparingLong(one -> one.getValue().stream()
                                    .filter(at -> !covered.get(at))
                                    .count())
                            .thenComparingInt(one -> one.getValue().cardinality()));
            chosen.add(best.getKey());
            covered.or(best.getValue());
            found.remove(best.getKey());
        }
        return chosen;
    }

    private static List<Term> extended(Struct atom, List<? extends Term> more) {
        return Stream.<Term>concat(atom.args().stream(), more.stream()).toList();
    }
}
