package gdlanalyze.datalog.engine;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.wellfounded.GroundRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the instances of rules while an engine finds them, and numbers their atoms at the end. */
public final class Instances {
    private static final int MAX_CELLS = 120_000_000;

    private final Database database;
    private final Set<Signature> open;
    // A negated atom may be derived later or never, so it waits here for its row.
    private final Database negated;
    private final List<Log> logs = new ArrayList<>();
    private long cells;

    public Instances(Database database, Set<Signature> open) {
        this.database = database;
        this.open = open;
        this.negated = new Database(database.terms());
    }

    /** The instances of one rule. Each is the row of its head, then a row for each of its {@link #literals()}. */
    public final class Log {
        private final Rule rule;
        private final List<Literal.Atom> literals = new ArrayList<>();
        private final IntArrayList rows = new IntArrayList();

        private Log(Rule rule) {
            this.rule = rule;
            for (Literal.Atom atom : rule.atoms()) {
                if (isOpen(atom.relation())) {
                    literals.add(atom);
                }
            }
        }

        /** The open literals of the rule, in the order of its body. */
        public List<Literal.Atom> literals() {
            return literals;
        }

        public void add(int row) {
            if (++cells > MAX_CELLS) {
                throw new LimitReached(
                        Stop.size("the ground rules passed " + MAX_CELLS / 1_000_000 + " million literals"));
            }
            rows.add(row);
        }
    }

    public boolean isOpen(Signature relation) {
        return open.contains(relation);
    }

    /** Starts the log of a rule whose head is open. */
    public Log log(Rule rule) {
        Log log = new Log(rule);
        logs.add(log);
        return log;
    }

    /** The table whose rows stand for the negated atoms of a relation in a log. */
    public Relation negations(Signature relation) {
        return negated.relation(relation);
    }

    /** Builds the ground program, and gives up the logs. A negated atom that nothing derives is dropped as false. */
    public GroundProgram finish(Budget budget) {
        Map<Signature, Integer> firstAtom = new LinkedHashMap<>();
        Map<Signature, int[]> negatedRows = new HashMap<>();
        int atoms = 0;
        for (Signature signature : open) {
            Relation relation = database.relation(signature);
            firstAtom.put(signature, atoms);
            atoms += relation.size();
            Relation waiting = negations(signature);
            int[] rows = new int[waiting.size()];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = relation.find(waiting.tuple(i));
            }
            negatedRows.put(signature, rows);
        }
        int count = 0;
        for (Log log : logs) {
            count += log.rows.size() / (log.literals.size() + 1);
        }
        GroundRules.Writer writer = new GroundRules.Writer(count, (int) cells - count);
        List<Rule> sources = new ArrayList<>();
        IntArrayList starts = IntArrayList.from(0);
        for (Log log : logs) {
            budget.spend(4L * log.rows.size());
            write(log, firstAtom, negatedRows, writer);
            log.rows.release();
            sources.add(log.rule);
            starts.add(writer.count());
        }
        return new GroundProgram(database, firstAtom, writer.finish(atoms), sources, starts.toArray());
    }

    private static void write(
            Log log, Map<Signature, Integer> firstAtom, Map<Signature, int[]> negatedRows, GroundRules.Writer writer) {
        int width = log.literals.size();
        int[] offsets = new int[width];
        int[] @Nullable [] translations = new int[width][];
        for (int i = 0; i < width; i++) {
            Literal.Atom literal = log.literals.get(i);
            offsets[i] = requireNonNull(firstAtom.get(literal.relation()));
            translations[i] = literal.positive() ? null : negatedRows.get(literal.relation());
        }
        int headOffset = requireNonNull(firstAtom.get(log.rule.relation()));
        int[] rows = log.rows.buffer;
        for (int at = 0; at < log.rows.size(); at += width + 1) {
            for (int i = 0; i < width; i++) {
                int[] translation = translations[i];
                int row = rows[at + 1 + i];
                if (translation == null) {
                    writer.literal(GroundRules.positive(offsets[i] + row));
                } else if (translation[row] >= 0) {
                    writer.literal(GroundRules.negative(offsets[i] + translation[row]));
                }
            }
            writer.endRule(headOffset + rows[at]);
        }
    }
}
