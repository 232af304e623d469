package gdlanalyze.analyses.infer.structure;

import gdlanalyze.analyses.infer.types.Order;
import gdlanalyze.analyses.infer.types.Slot;
import gdlanalyze.analyses.infer.types.Sorts;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A candidate for a symmetry: a permutation of the values of some sorts, and perhaps an exchange of two sorts' arguments.
 *
 * @param exchanged two sorts, or one twice if its arguments are exchanged in pairs, or none
 */
record Renaming(List<Change> changes, List<Sorts.Sort> exchanged) {
    private static final int ALL_PERMUTATIONS = 4;
    private static final int MOST_SORTS = 3;

    /** The image of each value of a sort, in all of its arguments or in every second one of a name. */
    record Change(Sorts.Sort sort, Set<Slot> slots, Map<Term, Term> images, String words) {}

    /** The candidates, those that change the fewest sorts first. */
    static Stream<Renaming> candidates(Sorts all) {
        List<Sorts.Sort> sorts = all.sorts().stream()
                .filter(sort -> sort.slots().stream()
                        .anyMatch(slot ->
                                !slot.ofRelation() || slot.owner().equals(Keywords.DOES) || slot.equals(Slot.FLUENT)))
                .toList();
        List<List<Change>> options = sorts.stream()
                .map(Renaming::changes)
                .filter(list -> !list.isEmpty())
                .toList();
        List<List<Sorts.Sort>> exchanges = new ArrayList<>(List.of(List.of()));
        for (int a = 0; a < sorts.size(); a++) {
            for (Sorts.Sort other : sorts.subList(a, sorts.size())) {
                Sorts.Sort one = sorts.get(a);
                if (Set.copyOf(one.values()).equals(Set.copyOf(other.values()))
                        && one.slots().stream()
                                .anyMatch(slot -> !slot.ofRelation()
                                        && partner(slot, one, other).isPresent())) {
                    exchanges.add(List.of(one, other));
                }
            }
        }
        return IntStream.rangeClosed(0, MOST_SORTS)
                .boxed()
                .flatMap(count -> exchanges.stream()
                        .flatMap(exchange -> choices(options, count).map(changes -> new Renaming(changes, exchange))));
    }

    String description() {
        Stream<String> exchange = exchanged.isEmpty()
                ? Stream.empty()
                : Stream.of(
                        exchanged.get(0).equals(exchanged.get(1))
                                ? "exchanges the arguments of sort "
                                        + exchanged.get(0).name()
                                : "exchanges " + exchanged.get(0).name() + " and "
                                        + exchanged.get(1).name());
        return Stream.concat(exchange, changes.stream().map(Change::words)).collect(Collectors.joining(", and "));
    }

    /** The image of a term that stands in a slot. */
    Struct apply(Struct term, Slot slot) {
        if (term.arity() == 0) {
            for (Change change : changes) {
                if (change.slots().contains(slot)) {
                    return (Struct) change.images().getOrDefault(term, term);
                }
            }
            return term;
        }
        List<Term> args = new ArrayList<>();
        for (int i = 0; i < term.arity(); i++) {
            Slot inner = Slot.ofFunction(term.signature(), i);
            int from = exchanged.isEmpty()
                    ? i
                    : partner(inner, exchanged.get(0), exchanged.get(1))
                            .or(() -> partner(inner, exchanged.get(1), exchanged.get(0)))
                            .orElse(i);
            args.add(apply((Struct) term.arg(from), inner));
        }
        return new Struct(term.name(), args);
    }

    /** The argument of the same name that a slot of one sort changes places with. */
    private static Optional<Integer> partner(Slot slot, Sorts.Sort own, Sorts.Sort other) {
        List<Integer> mine = positions(slot, own);
        List<Integer> theirs = positions(slot, other);
        int rank = mine.indexOf(slot.index());
        boolean same = own.name().equals(other.name());
        return rank < 0 || (same ? mine.size() % 2 != 0 : mine.size() != theirs.size())
                ? Optional.empty()
                : Optional.of(theirs.get(same ? rank ^ 1 : rank));
    }

    private static List<Integer> positions(Slot slot, Sorts.Sort sort) {
        return sort.slots().stream()
                .filter(one -> !one.ofRelation() && one.owner().equals(slot.owner()))
                .map(Slot::index)
                .sorted()
                .toList();
    }

    private static Stream<List<Change>> choices(List<List<Change>> options, int count) {
        return count == 0
                ? Stream.of(List.of())
                : IntStream.range(0, options.size())
                        .boxed()
                        .flatMap(first -> options.get(first).stream()
                                .flatMap(change -> choices(options.subList(first + 1, options.size()), count - 1)
                                        .map(rest -> Stream.concat(Stream.of(change), rest.stream())
                                                .toList())));
    }

    private static List<Change> changes(Sorts.Sort sort) {
        List<Term> values = sort.values().stream()
                .filter(value -> value.arity() == 0)
                .<Term>map(Signature::generalAtom)
                .toList();
        List<Term> reversed = new ArrayList<>(values);
        Collections.reverse(reversed);
        Set<List<Term>> orders = new LinkedHashSet<>(List.of(values, reversed));
        if (values.size() <= ALL_PERMUTATIONS) {
            orders.addAll(permutations(values));
        } else if (sort.orderedBy()
                .filter(order -> order.kind() != Order.Kind.CYCLE)
                .isEmpty()) {
            List<Term> rotated = new ArrayList<>(values);
            Collections.rotate(rotated, 1);
            List<Term> swapped = new ArrayList<>(values);
            Collections.swap(swapped, 0, 1);
            orders.addAll(List.of(rotated, swapped));
        }
        orders.remove(values);
        List<Change> changes = new ArrayList<>();
        for (List<Term> order : orders) {
            Map<Term, Term> images = new LinkedHashMap<>();
            IntStream.range(0, values.size())
                    .filter(i -> !values.get(i).equals(order.get(i)))
                    .forEach(i -> images.put(values.get(i), order.get(i)));
            String words = order.equals(reversed) && values.size() > 2
                    ? "reverses " + sort.name()
                    : "maps "
                            + images.entrySet().stream()
                                    .map(entry -> entry.getKey() + " to " + entry.getValue())
                                    .collect(Collectors.joining(", "))
                            + " in " + sort.name();
            changes.add(new Change(sort, Set.copyOf(sort.slots()), images, words));
            // Where rows and columns have become one sort, a reflection changes only the first of each pair.
            Set<Slot> firsts = sort.slots().stream()
                    .filter(slot -> !slot.ofRelation() && positions(slot, sort).indexOf(slot.index()) % 2 == 0)
                    .collect(Collectors.toSet());
            Set<Slot> seconds = sort.slots().stream()
                    .filter(slot -> !slot.ofRelation() && !firsts.contains(slot))
                    .collect(Collectors.toSet());
            if (order.equals(reversed) && !seconds.isEmpty()) {
                changes.add(new Change(sort, firsts, images, words + " in the first of each pair of arguments"));
                changes.add(new Change(sort, seconds, images, words + " in the second of each pair of arguments"));
            }
        }
        return changes;
    }

    private static List<List<Term>> permutations(List<Term> values) {
        return values.isEmpty()
                ? List.of(List.of())
                : values.stream()
                        .flatMap(first ->
                                permutations(values.stream()
                                                .filter(value -> !value.equals(first))
                                                .toList())
                                        .stream()
                                        .map(rest -> Stream.concat(Stream.of(first), rest.stream())
                                                .toList()))
                        .toList();
    }
}
