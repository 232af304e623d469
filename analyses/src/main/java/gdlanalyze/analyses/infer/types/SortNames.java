package gdlanalyze.analyses.infer.types;

import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Names sets of values for people. A set is called what the author calls it, by a fixed relation of one argument that holds of just those
 * values. Failing that, it is named after its use, and equal sets get one name.
 */
final class SortNames {
    private static final Map<Slot, String> KEYWORDS = Map.of(
            Slot.ROLE, "role", Slot.MOVE, "move", Slot.FLUENT, "fluent", new Slot(true, Keywords.GOAL, 1), "score");

    /** {@code isTelling} unless it merely says where the values stand. */
    record Name(String text, boolean isTelling) {}

    private final Game game;
    private final Map<Slot, Set<Signature>> values;
    private final Map<Slot, String> axes;
    private final Map<Set<Signature>, List<Signature>> unary = new HashMap<>();
    private final Map<Set<Signature>, Name> given = new HashMap<>();
    private final Set<String> taken = new HashSet<>(KEYWORDS.values());

    /** {@code axes} names the slots that are coordinates of boards. */
    SortNames(Game game, Domain atoms, Map<Slot, Set<Signature>> values, Map<Slot, String> axes) {
        this.game = game;
        this.values = values;
        this.axes = axes;
        for (Signature relation :
                game.graph().defined().stream().sorted(TermOrder::compare).toList()) {
            if (relation.arity() == 1
                    && !game.isDynamic(relation)
                    && !relation.isGenerated()
                    && !game.sheet().isHelper(relation)
                    && !Keywords.ALL.contains(relation)
                    && !atoms.argument(relation, 0).isAnything()) {
                unary.computeIfAbsent(Set.copyOf(atoms.argument(relation, 0).names()), unused -> new ArrayList<>())
                        .add(relation);
                taken.add(relation.name());
            }
        }
    }

    /** For the values of some slots. Those of fluents and moves should be asked for first, since they give the better names. */
    Name of(Set<Signature> set, List<Slot> slots) {
        return known(set, slots)
                .map(name -> new Name(name, true))
                .orElseGet(() -> given.computeIfAbsent(set, unused -> invent(slots)));
    }

    /** The name that GDL or the author has for just these values. */
    Optional<String> known(Set<Signature> set, List<Slot> slots) {
        return Stream.concat(slots.stream(), Stream.of(Slot.ROLE))
                .filter(slot -> KEYWORDS.containsKey(slot) && set.equals(values.get(slot)))
                .map(KEYWORDS::get)
                .findFirst()
                .or(() -> authors(set, slots));
    }

    /** The author may have two names for one set, such as file and rank. Then the one that is used with these slots wins. */
    private Optional<String> authors(Set<Signature> set, List<Slot> slots) {
        List<Signature> fitting = set.size() < 2 ? List.of() : unary.getOrDefault(set, List.of());
        return fitting.stream()
                .max(Comparator.comparingLong(relation -> fitting.size() == 1 ? 0 : links(relation, slots)))
                .map(Signature::name);
    }

    /** How often a variable of the relation stands in one of the slots too. */
    private long links(Signature relation, List<Slot> slots) {
        long[] links = {0};
        for (Rule rule : game.program()) {
            List<Term> tested = rule.atoms().stream()
                    .filter(atom -> atom.relation().equals(relation))
                    .map(atom -> atom.atom().arg(0))
                    .toList();
            Stream.concat(Stream.of(rule.head()), rule.atoms().stream().map(Literal.Atom::atom))
                    .filter(atom -> !tested.isEmpty() && !atom.signature().equals(relation))
                    .forEach(atom -> atom.forEachPart(part -> links[0] += slots.stream()
                            .filter(slot -> part instanceof Struct owner
                                    && owner.signature().equals(slot.owner())
                                    && tested.contains(owner.arg(slot.index())))
                            .count()));
        }
        return links[0];
    }

    private Name invent(List<Slot> slots) {
        Optional<String> axis = slots.stream()
                .flatMap(slot -> Stream.ofNullable(axes.get(slot)))
                .findFirst();
        Slot first = slots.stream().min(Comparator.comparing(Slot::ofRelation)).orElseThrow();
        String stem = axis.orElse(first.owner().name()
                + (first.owner().arity() == 1 && !first.ofRelation() ? "" : "." + (first.index() + 1)));
        String name = stem;
        for (int count = 2; !taken.add(name); count++) {
            name = stem + count;
        }
        return new Name(name, axis.isPresent());
    }
}
