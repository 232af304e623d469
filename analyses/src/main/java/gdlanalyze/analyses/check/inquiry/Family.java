package gdlanalyze.analyses.check.inquiry;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The fluents that start with one name, seen as places that each hold a value.
 *
 * @param free a bit for each argument that is part of the value; the others name the place
 */
public record Family(Signature name, int free, Map<List<Term>, List<Member>> places) {
    public static final int MAX_ARITY = 16;
    private static final int LEAST_CELLS = 4;

    /** A fluent, and the literals that say whether it holds now and after the move. */
    public record Member(Struct term, int holds, int next, boolean initial) {}

    /** The fluents of a circuit by name, with those that always hold. */
    public static Map<Signature, List<Member>> members(Circuit circuit) {
        Map<Signature, List<Member>> byName = new TreeMap<>(TermOrder::compare);
        Consumer<Member> add = member -> byName.computeIfAbsent(member.term().signature(), unused -> new ArrayList<>())
                .add(member);
        for (int f = 0; f < circuit.fluents(); f++) {
            GroundGame.Fluent fluent = circuit.game().fluents().get(f);
            add.accept(new Member(fluent.term(), circuit.holds(f), circuit.next()[f], fluent.initial()));
        }
        circuit.game().constantFluents().forEach(term -> add.accept(new Member(term, Aig.TRUE, Aig.TRUE, true)));
        byName.keySet().removeIf(name -> name.arity() > MAX_ARITY);
        return byName;
    }

    /** One family for each name and each single argument. */
    public static List<Family> all(Circuit circuit) {
        List<Family> families = new ArrayList<>();
        members(circuit)
                .forEach((name, members) ->
                        IntStream.range(0, name.arity()).forEach(arg -> families.add(of(name, 1 << arg, members))));
        return families;
    }

    /** The fluents of one name that some plays met, for a game that may have no circuit. Its members have no literals. */
    public static Family seen(Signature name, int free, List<Struct> fluents, Set<Struct> initial) {
        return of(
                name,
                free,
                fluents.stream()
                        .map(fluent -> new Member(fluent, Aig.FALSE, Aig.FALSE, initial.contains(fluent)))
                        .toList());
    }

    public static Family of(Signature name, int free, List<Member> members) {
        Family family = new Family(name, free, new LinkedHashMap<>());
        members.forEach(member -> family.places
                .computeIfAbsent(family.placeOf(member.term()), unused -> new ArrayList<>())
                .add(member));
        return family;
    }

    /** The first argument of the value. */
    public int content() {
        return Integer.numberOfTrailingZeros(free);
    }

    public boolean isFree(int argument) {
        return (free >> argument & 1) != 0;
    }

    public List<Term> valueOf(Struct fluent) {
        return IntStream.range(0, fluent.arity())
                .filter(this::isFree)
                .mapToObj(fluent::arg)
                .toList();
    }

    public List<Term> placeOf(Struct fluent) {
        List<Term> place = new ArrayList<>();
        for (int i = 0; i < fluent.arity(); i++) {
            if (!isFree(i)) {
                place.add(fluent.arg(i));
            }
        }
        return place;
    }

    /** The fluent with a variable for each argument of its value. */
    public Struct pattern(Struct fluent) {
        return new Struct(
                fluent.name(),
                IntStream.range(0, fluent.arity())
                        .mapToObj(i -> isFree(i) ? new Variable("?" + (i + 1)) : fluent.arg(i))
                        .toList());
    }

    public Stream<Member> members() {
        return places.values().stream().flatMap(List::stream);
    }

    /** Whether each place has exactly one value at the start. */
    public boolean startsFull() {
        return places.values().stream()
                .allMatch(group -> group.stream().filter(Member::initial).count() == 1);
    }

    /** Whether no place has two values at the start. */
    public boolean startsSingle() {
        return places.values().stream()
                .allMatch(group -> group.stream().filter(Member::initial).count() <= 1);
    }

    /** Many places, with few values of one argument. */
    public boolean isBoard() {
        return Integer.bitCount(free) == 1
                && places.size() >= LEAST_CELLS
                && values().size() > 1
                && values().size() < places.size();
    }

    /** What can stand at one argument. */
    public List<Term> values(int argument) {
        return TermOrder.sorted(
                members().map(member -> member.term().arg(argument)).collect(Collectors.toSet()));
    }

    public List<Term> values() {
        return values(content());
    }

    /** Adds the gates for "some place has two values". */
    public int crowded(Circuit circuit) {
        return circuit.gates()
                .or(places.values().stream()
                        .mapToInt(group -> circuit.gates().atLeastTwo(holds(group)))
                        .toArray());
    }

    /** Adds the gates for "some place has no value". */
    public int vacant(Circuit circuit) {
        return circuit.gates()
                .or(places.values().stream()
                        .mapToInt(group -> Aig.not(circuit.gates().or(holds(group))))
                        .toArray());
    }

    public static int[] holds(List<Member> group) {
        return group.stream().mapToInt(Member::holds).toArray();
    }
}
