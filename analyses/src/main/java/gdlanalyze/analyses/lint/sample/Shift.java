package gdlanalyze.analyses.lint.sample;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one move does to one place of a {@link Family}: the fluents that stand there before it, and after. */
public record Shift(Family family, Transcript.Move move, List<Term> place, List<Struct> before, List<Struct> after) {
    /** Those of one play, in order. A place that a move leaves alone has none. */
    public static List<Shift> of(Family family, List<Transcript.Move> moves) {
        Map<List<Term>, List<Struct>> held = new HashMap<>();
        family.members()
                .filter(Family.Member::initial)
                .forEach(member -> held.put(family.placeOf(member.term()), List.of(member.term())));
        List<Shift> shifts = new ArrayList<>();
        for (Transcript.Move move : moves) {
            Map<List<Term>, List<Struct>> changed = new LinkedHashMap<>();
            for (List<Struct> fluents : List.of(move.lost(), move.gained())) {
                for (Struct fluent : fluents) {
                    if (fluent.name().equals(family.name().name())
                            && fluent.arity() == family.name().arity()) {
                        List<Struct> now = changed.computeIfAbsent(
                                family.placeOf(fluent), place -> new ArrayList<>(held.getOrDefault(place, List.of())));
                        if (!now.remove(fluent)) {
                            now.add(fluent);
                        }
                    }
                }
            }
            changed.forEach((place, now) -> {
                shifts.add(new Shift(family, move, place, held.getOrDefault(place, List.of()), now));
                held.put(place, now);
            });
        }
        return shifts;
    }

    /** Whether one value gives way to another. */
    public boolean replaces() {
        return before.size() == 1 && after.size() == 1;
    }

    public boolean empties() {
        return before.size() == 1 && after.isEmpty();
    }

    /** Whether the place loses its value while play goes on. */
    public boolean vanishes() {
        return empties() && !move.after().terminal();
    }

    public boolean crowds() {
        return before.size() == 1 && after.size() > 1;
    }
}
