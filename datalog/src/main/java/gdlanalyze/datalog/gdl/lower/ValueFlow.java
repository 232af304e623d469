package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Which arguments of relations and functions pass values on to which others. */
final class ValueFlow {
    /** One argument, counted from 0. */
    record Place(Signature owner, int index) {}

    private final Map<Place, Set<Place>> targets = new HashMap<>();

    /** The rules are those of {@link Relaxation}. */
    ValueFlow(List<Rule> rules) {
        link(new Place(Keywords.INIT, 0), new Place(Keywords.TRUE, 0));
        link(new Place(Keywords.NEXT, 0), new Place(Keywords.TRUE, 0));
        link(new Place(Keywords.LEGAL, 1), new Place(Keywords.DOES, 1));
        for (Rule rule : rules) {
            Map<Term, List<Place>> filled = new HashMap<>();
            forEachVariable(
                    rule.head(),
                    (variable, place) -> filled.computeIfAbsent(variable, unused -> new ArrayList<>())
                            .add(place));
            rule.atoms()
                    .forEach(atom -> forEachVariable(
                            atom.atom(),
                            (variable, source) ->
                                    filled.getOrDefault(variable, List.of()).forEach(target -> link(source, target))));
        }
    }

    void link(Place source, Place target) {
        targets.computeIfAbsent(source, unused -> new HashSet<>()).add(target);
    }

    /** Whether a value can come back to the place that it was taken from. */
    boolean isOnCycle(Place start) {
        Set<Place> reached = new HashSet<>();
        Deque<Place> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            targets.getOrDefault(pending.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(pending::add);
        }
        return reached.contains(start);
    }

    private static void forEachVariable(Struct term, BiConsumer<Term, Place> visitor) {
        for (int i = 0; i < term.arity(); i++) {
            if (term.arg(i) instanceof Struct inner) {
                forEachVariable(inner, visitor);
            } else {
                visitor.accept(term.arg(i), new Place(term.signature(), i));
            }
        }
    }
}
