package gdlanalyze.analyses.infer.query;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.topdown.Prover;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reconstructs proofs of what the prover finds true in its present state. */
final class ProofTrees {
    private static final int MAX_DEPTH = 100;

    private final Prover prover;
    private final DependencyGraph graph;
    private final Map<Signature, Set<Signature>> componentOf;
    // For each atom, a rule instance that derives it without going round in a circle.
    private final Map<Struct, Rule> chosen = new HashMap<>();

    ProofTrees(Prover prover, DependencyGraph graph) {
        this.prover = prover;
        this.graph = graph;
        this.componentOf = prover.componentOfEach();
    }

    /** The rules that could give an instance of the atom, each specialised to it. */
    List<Rule> rulesFor(Struct atom) {
        List<Rule> rules = new ArrayList<>();
        // Marked, so that the rule's own variables keep their names.
        Struct apart = atom.substitute(variable -> new Variable(variable.name() + " "));
        for (Rule rule : graph.rulesOf(atom.signature())) {
            Unifier unifier = new Unifier();
            if (Unifier.mayOverlap(atom, rule.head()) && unifier.unify(apart, rule.head())) {
                rules.add(rule.substitute(unifier::resolve));
            }
        }
        return rules;
    }

    /** The instances of a rule whose bodies hold, in the order of their values. Variables that no atom binds stay. */
    List<Rule> instances(Rule rule, List<Literal> conditions) {
        List<Term> variables = List.copyOf(Rule.boundBy(conditions));
        List<Rule> instances = new ArrayList<>();
        for (Struct values :
                TermOrder.sorted(prover.conclusions(new Rule(new Struct("", variables), conditions, rule.origin())))) {
            instances.add(rule.substitute(
                    variable -> variables.contains(variable) ? values.arg(variables.indexOf(variable)) : variable));
        }
        return instances;
    }

    /** A proof of each of some ground literals that hold. */
    List<ProofTree> prove(List<Literal> literals) {
        return prove(literals, new HashSet<>(), 0);
    }

    private List<ProofTree> prove(List<Literal> literals, Set<Struct> shown, int depth) {
        List<ProofTree> proofs = new ArrayList<>();
        for (Literal literal : literals) {
            if (!(literal instanceof Literal.Atom atom)) {
                proofs.add(leaf(literal, ProofTree.Reason.COMPARISON));
            } else if (!atom.positive()) {
                proofs.add(leaf(literal, ProofTree.Reason.NEGATION));
            } else if (atom.relation().equals(Keywords.TRUE) || atom.relation().equals(Keywords.DOES)) {
                proofs.add(leaf(
                        literal,
                        atom.relation().equals(Keywords.TRUE) ? ProofTree.Reason.STATE : ProofTree.Reason.MOVE));
            } else if (atom.relation().isGenerated()) {
                proofs.addAll(prove(derivation(atom.atom()).body(), shown, depth));
            } else {
                proofs.add(derived(atom, shown, depth));
            }
        }
        return proofs;
    }

    private ProofTree derived(Literal.Atom atom, Set<Struct> shown, int depth) {
        Rule rule = derivation(atom.atom());
        Optional<Span> source = Optional.of(rule.origin());
        if (rule.body().isEmpty()) {
            return new ProofTree(atom, ProofTree.Reason.FACT, source, List.of());
        }
        if (depth >= MAX_DEPTH || !shown.add(atom.atom())) {
            return new ProofTree(
                    atom, depth >= MAX_DEPTH ? ProofTree.Reason.OMITTED : ProofTree.Reason.REPEATED, source, List.of());
        }
        return new ProofTree(atom, ProofTree.Reason.RULE, source, prove(rule.body(), shown, depth + 1));
    }

    private static ProofTree leaf(Literal literal, ProofTree.Reason reason) {
        return new ProofTree(literal, reason, Optional.empty(), List.of());
    }

    /** Explores the instances below an atom within its own recursion, until one rests on atoms that already have theirs. */
    private Rule derivation(Struct goal) {
        Set<Signature> component = componentOf.getOrDefault(goal.signature(), Set.of());
        Deque<Struct> frontier = new ArrayDeque<>(List.of(goal));
        Set<Struct> met = new HashSet<>(frontier);
        Map<Struct, List<Rule>> waiting = new HashMap<>();
        while (!chosen.containsKey(goal)) {
            Deque<Rule> candidates = new ArrayDeque<>();
            rulesFor(frontier.remove()).forEach(rule -> candidates.addAll(instances(rule, rule.body())));
            while (!candidates.isEmpty()) {
                Rule instance = candidates.remove();
                Optional<Struct> missing = instance.atoms().stream()
                        .filter(atom -> atom.positive()
                                && component.contains(atom.relation())
                                && !chosen.containsKey(atom.atom()))
                        .map(Literal.Atom::atom)
                        .findFirst();
                if (missing.isPresent()) {
                    waiting.computeIfAbsent(missing.get(), unused -> new ArrayList<>())
                            .add(instance);
                    missing.filter(met::add).ifPresent(frontier::add);
                } else if (chosen.putIfAbsent(instance.head(), instance) == null) {
                    candidates.addAll(waiting.getOrDefault(instance.head(), List.of()));
                }
            }
        }
        return requireNonNull(chosen.get(goal));
    }
}
