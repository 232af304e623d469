package gdlanalyze.datalog.split;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.Statistics;
import gdlanalyze.datalog.store.TermTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Over-estimates which symbols can stand at each argument of each relation and function, without evaluating a join.
 * From that it guesses the size of relations that are still to be computed.
 */
final class Domains {
    private static final int MAX_NESTING = 3;

    private final TermTable terms;
    private final Map<Signature, BitSet[]> relations = new HashMap<>();
    private final Map<Integer, BitSet[]> functions = new HashMap<>();
    private final Map<BitSet, Double> sizes = new HashMap<>();

    /** Symbols flow from the intersection of {@code sources} into {@code target}. */
    private record Flow(List<BitSet> sources, BitSet target) {}

    /** Analyses the rules, starting from the tuples that the database has for the relations that they read. */
    Domains(List<Rule> rules, Database database, Budget budget) {
        this.terms = database.terms();
        List<Flow> flows = new ArrayList<>();
        for (Rule rule : rules) {
            Map<Variable, List<BitSet>> sources = new HashMap<>();
            for (Literal.Atom atom : rule.atoms()) {
                if (atom.positive()) {
                    read(atom.atom(), places(atom.relation()), sources);
                }
            }
            write(rule.head(), places(rule.relation()), sources, flows);
        }
        BitSet seen = new BitSet();
        relations.forEach((signature, places) -> {
            Relation relation = database.relation(signature);
            budget.spend(3L * relation.size() * places.length);
            for (int row = 0; row < relation.size(); row++) {
                for (int column = 0; column < places.length; column++) {
                    seed(relation.get(row, column), places[column], seen);
                }
            }
        });
        propagate(flows, budget);
    }

    /** The number of values of each variable of the atom, and their product as its number of rows. */
    Statistics estimate(Struct atom) {
        Map<Variable, List<BitSet>> sources = new LinkedHashMap<>();
        read(atom, places(atom.signature()), sources);
        Map<Variable, Double> values = new LinkedHashMap<>();
        double rows = 1;
        for (Map.Entry<Variable, List<BitSet>> entry : sources.entrySet()) {
            double size = sizes.computeIfAbsent(intersection(entry.getValue()), symbols -> size(symbols, MAX_NESTING));
            values.put(entry.getKey(), size);
            rows *= size;
        }
        return new Statistics(rows, values);
    }

    private double size(BitSet symbols, int nesting) {
        double total = 0;
        for (int functor = symbols.nextSetBit(0); functor >= 0; functor = symbols.nextSetBit(functor + 1)) {
            double product = 1;
            if (nesting > 0 && terms.signature(functor).arity() > 0) {
                for (BitSet place : places(functor)) {
                    product *= size(place, nesting - 1);
                }
            }
            total += product;
        }
        return Math.max(1, Math.min(total, 1e9));
    }

    private static void propagate(List<Flow> flows, Budget budget) {
        IdentityHashMap<BitSet, List<Integer>> readers = new IdentityHashMap<>();
        IntStream.range(0, flows.size())
                .forEach(number -> flows.get(number)
                        .sources()
                        .forEach(source -> readers.computeIfAbsent(source, unused -> new ArrayList<>())
                                .add(number)));
        Set<Integer> pending =
                IntStream.range(0, flows.size()).boxed().collect(Collectors.toCollection(LinkedHashSet::new));
        while (!pending.isEmpty()) {
            Integer number = pending.iterator().next();
            pending.remove(number);
            Flow flow = flows.get(number);
            BitSet fresh = intersection(flow.sources());
            fresh.andNot(flow.target());
            budget.spend(100 + fresh.size() / Long.SIZE);
            if (!fresh.isEmpty()) {
                flow.target().or(fresh);
                pending.addAll(readers.getOrDefault(flow.target(), List.of()));
            }
        }
    }

    private static BitSet intersection(List<BitSet> sets) {
        BitSet common = (BitSet) sets.get(0).clone();
        sets.forEach(common::and);
        return common;
    }

    private void seed(int term, BitSet place, BitSet seen) {
        place.set(terms.functorOf(term));
        if (terms.arityOf(term) > 0 && !seen.get(term)) {
            seen.set(term);
            BitSet[] places = places(terms.functorOf(term));
            for (int i = 0; i < places.length; i++) {
                seed(terms.arg(term, i), places[i], seen);
            }
        }
    }

    private void read(Struct term, BitSet[] places, Map<Variable, List<BitSet>> sources) {
        for (int i = 0; i < places.length; i++) {
            if (term.arg(i) instanceof Variable variable) {
                sources.computeIfAbsent(variable, unused -> new ArrayList<>()).add(places[i]);
            } else if (term.arg(i) instanceof Struct inner && inner.arity() > 0) {
                read(inner, places(terms.functor(inner.signature())), sources);
            }
        }
    }

    private void write(Struct term, BitSet[] places, Map<Variable, List<BitSet>> sources, List<Flow> flows) {
        for (int i = 0; i < places.length; i++) {
            if (term.arg(i) instanceof Struct inner) {
                int functor = terms.functor(inner.signature());
                places[i].set(functor);
                write(inner, places(functor), sources, flows);
            } else {
                flows.add(new Flow(requireNonNull(sources.get((Variable) term.arg(i))), places[i]));
            }
        }
    }

    private BitSet[] places(Signature relation) {
        return relations.computeIfAbsent(relation, unused -> empty(relation.arity()));
    }

    private BitSet[] places(int functor) {
        return functions.computeIfAbsent(
                functor, unused -> empty(terms.signature(functor).arity()));
    }

    private static BitSet[] empty(int arity) {
        BitSet[] places = new BitSet[arity];
        Arrays.setAll(places, unused -> new BitSet());
        return places;
    }
}
