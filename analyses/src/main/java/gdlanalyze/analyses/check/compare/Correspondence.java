package gdlanalyze.analyses.check.compare;

import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A guess at which signals of the new version are signals of the old. Nothing rests on its being right.
 *
 * @param literals for an atom of the new ground game, a literal of the old
 */
record Correspondence(Map<Integer, Integer> literals) {
    static final Correspondence NONE = new Correspondence(Map.of());

    /** The fluents that have the same name in both. */
    static Correspondence byName(GroundGame older, GroundGame newer) {
        Map<Struct, Integer> atoms = new HashMap<>();
        IntStream.range(0, older.fluents().size())
                .forEach(fluent -> atoms.put(older.fluents().get(fluent).term(), older.fluentAtom(fluent)));
        Map<Integer, Integer> literals = new HashMap<>();
        for (int fluent = 0; fluent < newer.fluents().size(); fluent++) {
            Integer atom = atoms.get(newer.fluents().get(fluent).term());
            if (atom != null) {
                literals.put(newer.fluentAtom(fluent), GroundRules.positive(atom));
            }
        }
        return new Correspondence(literals);
    }
}
