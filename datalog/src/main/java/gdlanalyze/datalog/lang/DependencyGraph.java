package gdlanalyze.datalog.lang;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which relation reads which, and the order in which they can be computed. */
public final class DependencyGraph {
    /** Relations that depend on each other, with the rules that define them. */
    public record Component(Set<Signature> relations, List<Rule> rules) {
        /** Whether a rule negates a relation of this same component, so that the program is not stratified. */
        public boolean recursesThroughNegation() {
            for (Rule rule : rules) {
                for (Literal.Atom atom : rule.atoms()) {
                    if (!atom.positive() && relations.contains(atom.relation())) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    private final Map<Signature, List<Rule>> definitions = new LinkedHashMap<>();
    private final Map<Signature, Set<Signature>> reads = new LinkedHashMap<>();
    private final Map<Signature, Set<Signature>> readers = new HashMap<>();

    public DependencyGraph(Collection<Rule> rules) {
        for (Rule rule : rules) {
            Signature head = rule.relation();
            definitions.computeIfAbsent(head, unused -> new ArrayList<>()).add(rule);
            Set<Signature> read = reads.computeIfAbsent(head, unused -> new LinkedHashSet<>());
            for (Literal.Atom atom : rule.atoms()) {
                read.add(atom.relation());
                readers.computeIfAbsent(atom.relation(), unused -> new LinkedHashSet<>())
                        .add(head);
            }
        }
    }

    /** The relations that have a rule or a fact. */
    public Set<Signature> defined() {
        return Collections.unmodifiableSet(definitions.keySet());
    }

    public List<Rule> rulesOf(Signature relation) {
        return definitions.getOrDefault(relation, List.of());
    }

    /** The given relations and all that they read, directly or not. */
    public Set<Signature> below(Collection<Signature> roots) {
        return search(roots, reads).keySet();
    }

    /** The given relations and all that read them, directly or not. */
    public Set<Signature> above(Collection<Signature> roots) {
        return search(roots, readers).keySet();
    }

    /** A shortest chain in which each relation reads the next, ends included; empty if there is none. */
    public List<Signature> chain(Signature from, Signature to) {
        Map<Signature, Signature> towards = search(List.of(to), readers);
        List<Signature> chain = new ArrayList<>();
        for (Signature at = from; towards.containsKey(at); at = towards.get(at)) {
            chain.add(at);
            if (at.equals(to)) {
                break;
            }
        }
        return chain;
    }

    /** The components of the defined relations, each after all that it reads. */
    public List<Component> components() {
        List<Signature> nodes = new ArrayList<>(definitions.keySet());
        Map<Signature, Integer> numbers = new HashMap<>();
        for (Signature node : nodes) {
            numbers.put(node, numbers.size());
        }
        IntArrayList first = IntArrayList.from(0);
        IntArrayList targets = new IntArrayList();
        for (Set<Signature> read : reads.values()) {
            for (Signature relation : read) {
                Integer number = numbers.get(relation);
                if (number != null) {
                    targets.add(number);
                }
            }
            first.add(targets.size());
        }
        Components found = Components.find(first.toArray(), targets.toArray());
        List<Component> components = new ArrayList<>();
        for (int c = 0; c < found.count(); c++) {
            Set<Signature> relations = new LinkedHashSet<>();
            List<Rule> rules = new ArrayList<>();
            for (int member : found.members(c)) {
                relations.add(nodes.get(member));
                rules.addAll(rulesOf(nodes.get(member)));
            }
            components.add(new Component(relations, rules));
        }
        return components;
    }

    /** The relations that depend on themselves. */
    public Set<Signature> recursive() {
        Set<Signature> found = new HashSet<>();
        for (Component component : components()) {
            if (component.relations().stream()
                    .anyMatch(relation ->
                            !Collections.disjoint(reads.getOrDefault(relation, Set.of()), component.relations()))) {
                found.addAll(component.relations());
            }
        }
        return found;
    }

    /** For each defined relation, those of its component. */
    public Map<Signature, Set<Signature>> componentOfEach() {
        Map<Signature, Set<Signature>> found = new HashMap<>();
        for (Component component : components()) {
            component.relations().forEach(relation -> found.put(relation, component.relations()));
        }
        return found;
    }

    /** Breadth-first search; maps each relation reached to the one that it was reached from. */
    private static Map<Signature, Signature> search(Collection<Signature> roots, Map<Signature, Set<Signature>> edges) {
        Map<Signature, Signature> reached = new LinkedHashMap<>();
        roots.forEach(root -> reached.put(root, root));
        Deque<Signature> queue = new ArrayDeque<>(roots);
        while (!queue.isEmpty()) {
            Signature at = queue.remove();
            for (Signature next : edges.getOrDefault(at, Set.of())) {
                if (reached.putIfAbsent(next, at) == null) {
                    queue.add(next);
                }
            }
        }
        return reached;
    }
}
