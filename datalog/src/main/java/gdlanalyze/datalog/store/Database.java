package gdlanalyze.datalog.store;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Named relations over one term table. Engines read their input from it and add what they derive. */
public final class Database {
    private final TermTable terms;
    private final Map<Signature, Relation> relations = new LinkedHashMap<>();

    private Runnable check = () -> {};

    public Database() {
        this(new TermTable());
    }

    public Database(TermTable terms) {
        this.terms = terms;
    }

    public TermTable terms() {
        return terms;
    }

    /** The relation of that name, empty if nothing was added to it. */
    public Relation relation(Signature signature) {
        return relations.computeIfAbsent(signature, unused -> new Relation(signature.arity()));
    }

    public List<Signature> signatures() {
        return List.copyOf(relations.keySet());
    }

    public void replace(Signature signature, Relation relation) {
        relations.put(signature, relation);
    }

    public void add(Struct fact) {
        relation(fact.signature()).add(terms.internArguments(fact));
    }

    public Struct atom(Signature signature, int row) {
        Relation relation = relation(signature);
        Term[] args = new Term[signature.arity()];
        for (int i = 0; i < args.length; i++) {
            args[i] = terms.term(relation.get(row, i));
        }
        return Struct.of(signature.name(), args);
    }

    /** A database with the same terms and tuples, whose relations can grow without changing these. */
    public Database copy() {
        Database copy = new Database(terms);
        relations.forEach((signature, relation) -> {
            Relation twin = copy.relation(signature);
            for (int row = 0; row < relation.size(); row++) {
                twin.add(relation.tuple(row));
            }
        });
        return copy;
    }

    /** Has an engine run a check now and then while it fills this. The check may throw to stop it. */
    public void watch(Runnable check) {
        this.check = check;
    }

    public void check() {
        check.run();
    }

    /** The memory that the terms, tuples and indexes take. */
    public long bytes() {
        long total = terms.bytes();
        for (Relation relation : relations.values()) {
            total += relation.bytes();
        }
        return total;
    }
}
