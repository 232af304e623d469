package gdlanalyze.datalog.topdown;

import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The rules of one relation, with a table of answers for each different call. */
final class Procedure {
    private final Prover prover;
    private final TermTable terms;
    private final int hole;
    private final List<Clause> clauses = new ArrayList<>();
    private final Relation calls;
    private final List<Table> tables = new ArrayList<>();
    // Each answer, followed by the number of its table.
    private final Relation answers;
    private final int[] entry;

    Procedure(Signature relation, List<Rule> rules, boolean hasFacts, Prover prover) {
        this.prover = prover;
        this.terms = prover.terms();
        this.hole = terms.intern(Prover.HOLE);
        this.calls = new Relation(relation.arity());
        this.answers = new Relation(relation.arity() + 1);
        this.entry = new int[relation.arity() + 1];
        if (hasFacts) {
            clauses.add(Clause.readingFacts(relation, prover));
        }
        for (Rule rule : rules) {
            clauses.add(new Clause(rule, prover));
        }
    }

    Relation answers() {
        return answers;
    }

    void takeFired(Set<Span> origins) {
        clauses.forEach(clause -> clause.takeFired(origins));
    }

    Table table(int[] pattern) {
        int number = calls.intern(pattern);
        if (number == tables.size()) {
            tables.add(new Table(number, pattern.clone()));
            prover.noteStored(false);
        }
        return tables.get(number);
    }

    /** Runs every rule once. A call without holes has one answer at most, and is complete as soon as it has it. */
    void fill(Table table) {
        boolean ground = true;
        for (int arg : table.pattern) {
            ground &= Clause.isKnown(arg, hole, terms);
        }
        boolean single = ground;
        Clause.Sink sink = tuple -> {
            if (add(table, tuple) && single) {
                table.complete = true;
            }
            return table.complete;
        };
        for (int i = 0; i < clauses.size() && !table.complete; i++) {
            clauses.get(i).run(table.pattern, sink);
        }
    }

    /** Forgets every table, and gives how many tables and answers there were. */
    int clear() {
        int count = tables.size() + answers.size();
        calls.clear();
        answers.clear();
        tables.clear();
        return count;
    }

    private boolean add(Table table, int[] tuple) {
        for (int i = 0; i < tuple.length; i++) {
            if (!fits(table.pattern[i], tuple[i])) {
                return false;
            }
            entry[i] = tuple[i];
        }
        entry[tuple.length] = table.number;
        if (answers.add(entry)) {
            table.rows.add(answers.size() - 1);
            prover.noteStored(true);
        }
        return true;
    }

    private boolean fits(int pattern, int term) {
        if (pattern == term || pattern == hole) {
            return true;
        }
        boolean same = terms.functorOf(pattern) == terms.functorOf(term);
        for (int i = 0; same && i < terms.arityOf(term); i++) {
            same = fits(terms.arg(pattern, i), terms.arg(term, i));
        }
        return same;
    }
}
