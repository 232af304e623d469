package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Partition;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Equivalent forms of one rule that may be faster or slower: the passes {@code unfold} and {@code split}. */
final class Rewrites {
    // With these limits, and the limit on rounds, unfolding always ends.
    private static final int MAX_CONDITIONS = 24;
    private static final int MAX_COPIES = 12;

    /** Rules to stand in the place of one, and the new relations that they need. */
    record Proposal(Pass pass, String reason, List<SourceRule> rules, List<SourceRule> helpers) {}

    private final Map<Signature, List<SourceRule>> definitions;
    private final Set<Signature> recursive;
    private final FreshNames names;
    private final Simplifier simplifier;
    private final Tuples tuples;

    Rewrites(List<SourceRule> program, FreshNames names, Simplifier simplifier, Tuples tuples) {
        this.tuples = tuples;
        this.definitions = program.stream().collect(Collectors.groupingBy(SourceRule::relation));
        this.recursive = SourceRule.dependencies(program).recursive();
        this.names = names;
        this.simplifier = simplifier;
    }

    List<Proposal> unfoldings(SourceRule rule) {
        List<Proposal> proposals = new ArrayList<>();
        for (int at = 0; at < rule.body().size(); at++) {
            int position = at;
            Formula formula = rule.body().get(at);
            Struct atom = formula.asTerm();
            if (formula instanceof Formula.Junction junction && !junction.all()) {
                propose(
                        "each branch of " + atom + " is a rule",
                        junction.operands().stream()
                                .map(branch -> Optional.of(spliced(rule, position, List.of(branch)))),
                        proposals);
            } else if (formula instanceof Formula.Sentence
                    && definitions.containsKey(atom.signature())
                    && !recursive.contains(atom.signature())) {
                List<SourceRule> callees = definitions.get(atom.signature()).stream()
                        .filter(callee -> Unifier.mayOverlap(callee.head(), atom))
                        .limit(MAX_COPIES + 1L)
                        .toList();
                propose(
                        atom + " is replaced by its definition",
                        callees.stream().map(callee -> {
                            Map<Variable, Term> apart = new HashMap<>();
                            FreshNames unused = new FreshNames(List.of(rule));
                            SourceRule copy = callee.mapTerms(term -> term.substitute(variable -> apart.computeIfAbsent(
                                    variable, old -> unused.variable(FreshNames.stem(old.name())))));
                            return Simplifier.unified(spliced(rule, position, copy.body()), copy.head(), atom);
                        }),
                        proposals);
            }
        }
        return proposals;
    }

    /** A player finds every proof of a condition, but stops at the first under a {@code not}. So two of those make it stop. */
    List<Proposal> splits(SourceRule rule) {
        List<Formula> body = rule.body();
        Partition partition = new Partition(body.size() + 1);
        Map<Variable, Integer> first = new HashMap<>();
        rule.head().variables().forEach(variable -> first.put(variable, body.size()));
        for (int at = 0; at < body.size(); at++) {
            for (Variable variable : body.get(at).asTerm().variables()) {
                partition.join(at, Objects.requireNonNullElse(first.putIfAbsent(variable, at), at));
            }
        }
        BitSet all = new BitSet();
        all.set(0, body.size());
        List<Proposal> proposals = new ArrayList<>();
        for (BitSet group : partition.sets(all)) {
            List<Formula> apart = group.stream().mapToObj(body::get).toList();
            if (!partition.together(group.nextSetBit(0), body.size())
                    && !apart.stream().allMatch(Formula.Not.class::isInstance)) {
                String subject = FreshNames.subject(apart.get(0).asTerm());
                Struct some = names.atom("some_" + subject, List.of());
                Struct none = names.atom("no_" + subject, List.of());
                List<Formula> rest = new ArrayList<>(IntStream.range(0, body.size())
                        .filter(at -> !group.get(at))
                        .mapToObj(body::get)
                        .toList());
                rest.add(group.nextSetBit(0), new Formula.Not(new Formula.Sentence(none, rule.span()), rule.span()));
                proposals.add(new Proposal(
                        Pass.SPLIT,
                        "one proof of " + apart.get(0).asTerm() + (apart.size() > 1 ? " and what goes with it" : "")
                                + " is enough",
                        List.of(rule.with(rule.head(), rest)),
                        List.of(
                                rule.with(some, apart),
                                SourceRule.generated(rule.span(), none, Struct.of("not", some)))));
            }
        }
        return proposals;
    }

    private void propose(String reason, Stream<Optional<SourceRule>> copies, List<Proposal> into) {
        List<Optional<SourceRule>> all = copies.toList();
        if (all.size() <= MAX_COPIES) {
            List<SourceRule> rules = all.stream()
                    .flatMap(copy -> copy.flatMap(simplifier::simplify).stream())
                    .map(copy -> copy.with(copy.head(), Ordering.bindersFirst(copy.body())))
                    .toList();
            if (rules.stream().allMatch(copy -> copy.body().size() <= MAX_CONDITIONS)) {
                into.add(new Proposal(Pass.UNFOLD, reason, tuples.merge(rules, unused -> {}), List.of()));
            }
        }
    }

    private static SourceRule spliced(SourceRule rule, int at, List<Formula> conditions) {
        List<Formula> body = new ArrayList<>(rule.body());
        body.remove(at);
        body.addAll(at, conditions);
        return rule.with(rule.head(), body);
    }
}
