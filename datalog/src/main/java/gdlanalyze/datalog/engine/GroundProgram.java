package gdlanalyze.datalog.engine;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.List;
import java.util.Map;

/**
 * The instances of a program's rules, over numbered atoms. The atoms of one relation are numbered consecutively, in the
 * order of its rows.
 *
 * @param firstAtom for each open relation, the number of the atom in its row 0
 * @param sources the rules that were instantiated
 * @param sourceStarts where the instances of each source begin among {@code rules}, and then their number
 */
public record GroundProgram(
        Database database,
        Map<Signature, Integer> firstAtom,
        GroundRules rules,
        List<Rule> sources,
        int[] sourceStarts) {

    /** The number of the atom in a row of an open relation. */
    public int atom(Signature relation, int row) {
        return requireNonNull(firstAtom.get(relation)) + row;
    }

    /** The number of an atom of an open relation, or -1 if no rule instance derives it. */
    public int find(Signature relation, int[] tuple) {
        int row = database.relation(relation).find(tuple);
        return row < 0 ? -1 : atom(relation, row);
    }
}
