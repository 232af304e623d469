package gdlanalyze.datalog.split;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Pushes constants into rules: a relation that is only ever read with some arguments fixed is derived for those alone. */
public final class Narrowing {
    private static final int MAX_PATTERNS = 16;

    private Narrowing() {}

    /** The new rules, and the origins of those that were narrowed or dropped. */
    public record Result(List<Rule> rules, Set<Span> changed) {}

    /** Narrows every relation that is neither recursive nor among the {@code outputs}. */
    public static Result narrow(List<Rule> rules, Collection<Signature> outputs) {
        List<DependencyGraph.Component> components = new DependencyGraph(rules).components();
        Map<Signature, Set<Struct>> calls = new HashMap<>();
        Deque<List<Rule>> result = new ArrayDeque<>();
        Set<Span> changed = new HashSet<>();
        for (int c = components.size() - 1; c >= 0; c--) {
            DependencyGraph.Component component = components.get(c);
            List<Rule> own = component.rules();
            Set<Struct> patterns = calls.getOrDefault(own.get(0).relation(), Set.of());
            if (Collections.disjoint(component.relations(), outputs) && isWorthwhile(component, patterns)) {
                own.forEach(rule -> changed.add(rule.origin()));
                own = own.stream().flatMap(rule -> narrow(rule, patterns)).toList();
            }
            for (Rule rule : own) {
                for (Literal.Atom atom : rule.atoms()) {
                    calls.computeIfAbsent(atom.relation(), unused -> new LinkedHashSet<>())
                            .add(pattern(atom.atom()));
                }
            }
            result.addFirst(own);
        }
        return new Result(result.stream().flatMap(List::stream).toList(), changed);
    }

    /** Only where it fixes two arguments or more. For less, the gain does not pay for the copies of the rules. */
    private static boolean isWorthwhile(DependencyGraph.Component component, Set<Struct> patterns) {
        return !patterns.isEmpty()
                && patterns.size() <= MAX_PATTERNS
                && patterns.stream()
                        .allMatch(pattern ->
                                pattern.args().stream().filter(Term::isGround).count() >= 2)
                && component.rules().stream()
                        .flatMap(rule -> rule.atoms().stream())
                        .noneMatch(atom -> component.relations().contains(atom.relation()));
    }

    private static Stream<Rule> narrow(Rule rule, Set<Struct> patterns) {
        Set<Rule> narrowed = new LinkedHashSet<>();
        for (Struct pattern : patterns) {
            Unifier unifier = new Unifier();
            if (unifier.unify(pattern, rule.head())) {
                narrowed.add(rule.substitute(unifier::resolve));
            }
        }
        return narrowed.stream();
    }

    /** The atom with only its ground arguments. The others become variables that no rule has. */
    private static Struct pattern(Struct atom) {
        Term[] args = new Term[atom.arity()];
        Arrays.setAll(args, i -> atom.arg(i).isGround() ? atom.arg(i) : new Variable(" " + i));
        return Struct.of(atom.name(), args);
    }
}
