package gdlanalyze.analyses.infer.types;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Partition;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Joins the arguments that share a variable into sorts. A relation that is the same in every state joins nothing, since one
 * table of successors serves rows, columns and clocks alike.
 */
public final class SortInference {
    private final Game game;
    private final Map<Slot, Set<Signature>> values = new LinkedHashMap<>();
    private final Set<Slot> unbounded = new HashSet<>();
    private final Map<Signature, Sorts.Kind> functions = new LinkedHashMap<>();
    private final List<Signature> relations = new ArrayList<>();
    private final Map<Slot, Integer> numbers = new HashMap<>();

    private SortInference(Game game) {
        this.game = game;
    }

    /**
     * The sorts of a game, from its listed fluents and moves if there are any, and otherwise from its rules alone.
     *
     * @param names what to call the values of some slots, if the author has no name for them
     */
    public static Sorts infer(
            Game game, Optional<Types> listed, List<Order> orders, Map<Slot, String> names, Budget budget) {
        Domain atoms = listed.map(types -> Inference.given(types.atoms(game.roles()), game.program(), budget))
                .orElseGet(() -> Inference.of(game.program(), budget))
                .atoms();
        SortInference inference = new SortInference(game);
        inference.collect(atoms);
        return inference.build(inference.join(), orders, new SortNames(game, atoms, inference.values, names), budget);
    }

    private void collect(Domain atoms) {
        visit(Slot.FLUENT, atoms.argument(Keywords.TRUE, 0), Sorts.Kind.FLUENT);
        visit(Slot.MOVE, atoms.argument(Keywords.DOES, 1), Sorts.Kind.MOVE);
        visit(Slot.ROLE, atoms.argument(Keywords.ROLE, 0), Sorts.Kind.FUNCTION);
        if (game.defines(Keywords.SEES)) {
            visit(new Slot(true, Keywords.SEES, 1), atoms.argument(Keywords.SEES, 1), Sorts.Kind.PERCEPT);
        }
        Set<Signature> used = game.graph()
                .below(Stream.concat(Keywords.PLAY.stream(), Stream.of(Keywords.SEES))
                        .toList());
        for (Signature relation :
                game.graph().defined().stream().sorted(TermOrder::compare).toList()) {
            if (used.contains(relation)
                    && !relation.isGenerated()
                    && (relation.equals(Keywords.GOAL) || !Keywords.ALL.contains(relation))) {
                relations.add(relation);
                IntStream.range(0, relation.arity())
                        .forEach(i ->
                                visit(Slot.ofRelation(relation, i), atoms.argument(relation, i), Sorts.Kind.FUNCTION));
            }
        }
        values.keySet().forEach(slot -> numbers.put(slot, numbers.size()));
    }

    private void visit(Slot slot, Domain domain, Sorts.Kind kind) {
        values.computeIfAbsent(slot, unused -> new TreeSet<>(TermOrder::compare))
                .addAll(domain.names());
        if (domain.isAnything()) {
            unbounded.add(slot);
        }
        for (Signature name : domain.names()) {
            Sorts.Kind first =
                    name.arity() > 0 || kind != Sorts.Kind.FUNCTION ? functions.putIfAbsent(name, kind) : null;
            // What a helper relation could say about a fluent or a move does not widen the fluent or the move.
            if (first == null || first == Sorts.Kind.FUNCTION || kind != Sorts.Kind.FUNCTION || !slot.ofRelation()) {
                IntStream.range(0, name.arity())
                        .forEach(i -> visit(Slot.ofFunction(name, i), domain.argument(name, i), Sorts.Kind.FUNCTION));
            }
        }
    }

    private Partition join() {
        Partition partition = new Partition(numbers.size());
        for (Rule rule : game.program()) {
            if (!rule.body().isEmpty()
                    && !rule.relation().equals(Keywords.BASE)
                    && !rule.relation().equals(Keywords.INPUT)) {
                Map<Term, Integer> first = new HashMap<>();
                Stream.concat(Stream.of(rule.head()), rule.atoms().stream().map(Literal.Atom::atom))
                        .filter(atom -> game.isDynamic(atom.signature()) || Keywords.ALL.contains(atom.signature()))
                        .forEach(atom -> link(atom, true, first, partition));
            }
        }
        // The arguments of a table take the sort that has the same values, if there is just one, or else share one.
        Map<Set<Signature>, Set<Integer>> moving = new HashMap<>();
        Map<Set<Signature>, Integer> fixed = new HashMap<>();
        values.forEach((slot, held) -> {
            if (!isStatic(slot)) {
                moving.computeIfAbsent(held, unused -> new HashSet<>()).add(partition.find(number(slot)));
            }
        });
        values.forEach((slot, held) -> {
            if (isStatic(slot)) {
                Set<Integer> same = moving.getOrDefault(held, Set.of());
                partition.join(
                        number(slot),
                        same.size() == 1
                                ? same.iterator().next()
                                : fixed.computeIfAbsent(held, unused -> number(slot)));
            }
        });
        return partition;
    }

    private boolean isStatic(Slot slot) {
        return slot.ofRelation() && !game.isDynamic(slot.owner()) && !Keywords.ALL.contains(slot.owner());
    }

    private void link(Struct term, boolean isAtom, Map<Term, Integer> first, Partition partition) {
        for (int i = 0; i < term.arity(); i++) {
            Integer slot =
                    numbers.get(isAtom ? Slot.ofRelation(term.signature(), i) : Slot.ofFunction(term.signature(), i));
            if (term.arg(i) instanceof Struct inner) {
                link(inner, false, first, partition);
            } else if (slot != null) {
                partition.join(slot, first.computeIfAbsent(term.arg(i), unused -> slot));
            }
        }
    }

    private int number(Slot slot) {
        return requireNonNull(numbers.get(slot));
    }

    private Sorts build(Partition partition, List<Order> orders, SortNames names, Budget budget) {
        Set<String> named = new HashSet<>();
        Map<Integer, List<Slot>> members = new LinkedHashMap<>();
        values.keySet()
                .forEach(slot -> members.computeIfAbsent(partition.find(number(slot)), unused -> new ArrayList<>())
                        .add(slot));
        Map<Slot, Sorts.Sort> sortOf = new HashMap<>();
        Map<String, Integer> taken = new HashMap<>();
        List<Sorts.Sort> sorts = new ArrayList<>();
        for (List<Slot> slots : members.values()) {

            List<Signature> all = slots.stream()
                    .flatMap(slot -> held(slot).stream())
                    .distinct()
                    .sorted(TermOrder::compare)
                    .toList();
            SortNames.Name name = names.of(Set.copyOf(all), slots);
            int count = taken.merge(name.text(), 1, Integer::sum);
            Optional<Order> order =
                    Order.over(all.stream().map(Signature::generalAtom).toList(), orders);
            Sorts.Sort sort = new Sorts.Sort(
                    name.text() + (count == 1 ? "" : "#" + count),
                    name.text(),
                    order.map(by -> by.chain().stream().map(Struct::signature).toList())
                            .orElse(all),
                    slots.stream().anyMatch(unbounded::contains),
                    order,
                    List.copyOf(slots));
            sorts.add(sort);
            budget.spend(200L * all.size() + 100L * orders.size());
            if (name.isTelling()) {
                named.add(sort.name());
            }
            slots.forEach(slot -> sortOf.put(slot, sort));
        }
        Function<Slot, Sorts.Argument> argument = slot -> {
            Sorts.Sort sort = requireNonNull(sortOf.get(slot));
            budget.spend(30L * sort.values().size());
            return new Sorts.Argument(
                    sort,
                    sort.values().stream().filter(held(slot)::contains).toList(),
                    // An argument may take fewer values than its sort, and the author may have a name for just those.
                    Optional.of(held(slot))
                            .filter(own -> own.size() < sort.values().size() && !sort.unbounded())
                            .flatMap(own -> names.known(own, List.of(slot)))
                            .orElseGet(() -> sort.label(named.contains(sort.name()))));
        };
        List<Sorts.Profile> profiles = new ArrayList<>();
        functions.forEach((name, kind) -> profiles.add(new Sorts.Profile(
                kind,
                name,
                IntStream.range(0, name.arity())
                        .mapToObj(i -> argument.apply(Slot.ofFunction(name, i)))
                        .toList())));
        relations.forEach(name -> profiles.add(new Sorts.Profile(
                Sorts.Kind.RELATION,
                name,
                IntStream.range(0, name.arity())
                        .mapToObj(i -> argument.apply(Slot.ofRelation(name, i)))
                        .toList())));
        profiles.sort(Comparator.comparing(Sorts.Profile::kind));
        return new Sorts(List.copyOf(sorts), List.copyOf(profiles));
    }

    private Set<Signature> held(Slot slot) {
        return values.getOrDefault(slot, Set.of());
    }
}
