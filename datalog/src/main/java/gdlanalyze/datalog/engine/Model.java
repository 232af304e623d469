package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Matcher;
import gdlanalyze.datalog.store.Registers;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A three-valued model. Each row of the database is true unless it is marked undefined; all other atoms are false. */
public final class Model {
    private final Database database;
    private final Map<Signature, BitSet> undefinedRows;

    public Model(Database database, Map<Signature, BitSet> undefinedRows) {
        this.database = database;
        this.undefinedRows = Map.copyOf(undefinedRows);
    }

    public Database database() {
        return database;
    }

    public int countUndefined(Signature relation) {
        return undefined(relation).cardinality();
    }

    public int countTrue(Signature relation) {
        return database.relation(relation).size() - countUndefined(relation);
    }

    /** The true atoms that are instances of {@code pattern}. */
    public List<Struct> trueAtoms(Struct pattern) {
        return atoms(pattern, false);
    }

    /** The undefined atoms that are instances of {@code pattern}. */
    public List<Struct> undefinedAtoms(Struct pattern) {
        return atoms(pattern, true);
    }

    private BitSet undefined(Signature relation) {
        return undefinedRows.getOrDefault(relation, new BitSet());
    }

    private List<Struct> atoms(Struct pattern, boolean wantUndefined) {
        Signature signature = pattern.signature();
        Relation relation = database.relation(signature);
        BitSet undefined = undefined(signature);
        Registers layout = new Registers(database.terms());
        Matcher matcher = new Matcher(pattern, Set.of(), layout);
        int[] registers = layout.allocate();
        List<Struct> found = new ArrayList<>();
        for (int row = 0; row < relation.size(); row++) {
            if (undefined.get(row) == wantUndefined && matcher.matches(relation, row, registers)) {
                found.add(database.atom(signature, row));
            }
        }
        return TermOrder.sorted(found);
    }
}
