package gdlanalyze.analyses.infer.types;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import gdlanalyze.datalog.store.TermTable;
import gdlanalyze.datalog.topdown.Prover;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A binary relation that is the same in every state and puts terms in an order. It was evaluated in full, so this is proved.
 *
 * @param total whether any two of its terms are in one chain, or comparable
 * @param chain its terms from first to last, if it is total
 */
public record Order(Signature relation, Kind kind, boolean total, int size, List<Struct> chain) {
    private static final long WORK_PER_RELATION = 20_000_000;
    private static final int MAX_DENSE = 4096;

    /** What the relation is like. */
    public enum Kind {
        /** Functional, injective and acyclic. */
        SUCCESSOR,
        /** Functional and injective, and it leads round one cycle. */
        CYCLE,
        /** Transitive and antisymmetric. */
        ORDER
    }

    /** Those of a game. A derived relation that is too large to list is left out. */
    public static List<Order> all(RuleMachine machine, Budget budget) {
        List<Order> orders = new ArrayList<>();
        Game game = machine.game();
        for (Signature relation :
                game.graph().defined().stream().sorted(TermOrder::compare).toList()) {
            if (relation.arity() == 2
                    && !game.isDynamic(relation)
                    && !relation.isGenerated()
                    && !Keywords.ALL.contains(relation)) {
                machine.charge(budget.share(
                        1,
                        WORK_PER_RELATION
                                + 2000L * game.graph().rulesOf(relation).size()));
                Attempt.run(() -> {
                    Prover prover = machine.in(Set.of());
                    classify(relation, prover.tuples(relation.generalAtom()), prover.terms())
                            .ifPresent(orders::add);
                });
                budget.closeParts();
            }
        }
        return orders;
    }

    /** The values in the order of the tightest total relation that has them all, with that relation. */
    public static Optional<Order> over(Collection<? extends Term> values, List<Order> orders) {
        Set<Term> wanted = new HashSet<>(values);
        return orders.stream()
                .filter(order -> wanted.size() > 1
                        && order.chain().stream().filter(wanted::contains).count() == wanted.size())
                .min(Comparator.comparing(Order::kind).thenComparing(Order::size))
                .map(order -> new Order(
                        order.relation(),
                        order.kind(),
                        true,
                        wanted.size(),
                        order.chain().stream().filter(wanted::contains).toList()));
    }

    private static Optional<Order> classify(Signature relation, List<int[]> tuples, TermTable terms) {
        IntIntHashMap numbers = new IntIntHashMap();
        IntArrayList named = new IntArrayList();
        List<int[]> edges = new ArrayList<>();
        for (int[] tuple : tuples) {
            for (int term : tuple) {
                if (numbers.putIfAbsent(term, named.size())) {
                    named.add(term);
                }
            }
            edges.add(new int[] {numbers.get(tuple[0]), numbers.get(tuple[1])});
        }
        IntFunction<Struct> term = node -> terms.term(named.get(node));
        // A table from one kind of thing to another is a function, but orders nothing.
        BitSet sources = new BitSet();
        edges.forEach(edge -> sources.set(edge[0], edge[0] != edge[1] || sources.get(edge[0])));
        if (edges.stream().noneMatch(edge -> edge[0] != edge[1] && sources.get(edge[1]))) {
            return Optional.empty();
        }
        return asChains(relation, edges, named.size(), term).or(() -> asOrder(relation, edges, named.size(), term));
    }

    private static Optional<Order> asChains(Signature relation, List<int[]> edges, int size, IntFunction<Struct> term) {
        int[] next = new int[size];
        Arrays.fill(next, -1);
        BitSet targets = new BitSet();
        for (int[] edge : edges) {
            if (next[edge[0]] >= 0 || targets.get(edge[1])) {
                return Optional.empty();
            }
            next[edge[0]] = edge[1];
            targets.set(edge[1]);
        }
        int[] starts =
                IntStream.range(0, size).filter(node -> !targets.get(node)).toArray();
        List<Struct> walked = new ArrayList<>();
        for (int start : starts.length == 0 ? new int[] {0} : starts) {
            int at = start;
            do {
                walked.add(term.apply(at));
                at = next[at];
            } while (at >= 0 && at != start);
        }
        boolean total = starts.length <= 1;
        return walked.size() < size || size < 3
                ? Optional.empty()
                : Optional.of(new Order(
                        relation,
                        starts.length == 0 ? Kind.CYCLE : Kind.SUCCESSOR,
                        total,
                        size,
                        total ? walked : List.of()));
    }

    private static Optional<Order> asOrder(Signature relation, List<int[]> edges, int size, IntFunction<Struct> term) {
        if (size > MAX_DENSE) {
            return Optional.empty();
        }
        BitSet[] above = Stream.generate(BitSet::new).limit(size).toArray(BitSet[]::new);
        edges.stream().filter(edge -> edge[0] != edge[1]).forEach(edge -> above[edge[0]].set(edge[1]));
        for (int[] edge : edges) {
            BitSet missing = (BitSet) above[edge[1]].clone();
            missing.andNot(above[edge[0]]);
            if (!missing.isEmpty()) {
                return Optional.empty();
            }
        }
        boolean total = Arrays.stream(above).mapToLong(BitSet::cardinality).sum() == (long) size * (size - 1) / 2;
        List<Struct> chain = IntStream.range(0, total ? size : 0)
                .boxed()
                .sorted(Comparator.comparingInt(node -> -above[node].cardinality()))
                .map(term::apply)
                .toList();
        return Optional.of(new Order(relation, Kind.ORDER, total, size, chain));
    }
}
