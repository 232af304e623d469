package gdlanalyze.datalog.join;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Builder;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Index;
import gdlanalyze.datalog.store.Matcher;
import gdlanalyze.datalog.store.Registers;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.TermTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Compiles literals that read stored relations, and comparisons, into {@link Step}s. */
public final class Steps {
    private static final int ROW_COST = 6;
    private static final int PROBE_COST = 20;

    private final Database database;
    private final Registers layout;
    private final Meter meter;

    /** Where the steps report their work. */
    @FunctionalInterface
    public interface Meter {
        void spend(long units);
    }

    public Steps(Database database, Registers layout, Meter meter) {
        this.database = database;
        this.layout = layout;
        this.meter = meter;
    }

    /** Goes on for each row in the window that matches the atom, with the row's number in {@code rowRegister}. */
    public Step match(Struct atom, Set<Variable> bound, Window window, int rowRegister, Step next) {
        Relation relation = database.relation(atom.signature());
        if (bound.containsAll(atom.variables())) {
            return new Lookup(relation, new Builder(atom, layout), window, rowRegister, meter, next);
        }
        Matcher matcher = new Matcher(atom, bound, layout);
        int[] key = Index.keyOf(atom, bound, layout);
        boolean flat = true;
        for (Term arg : atom.args()) {
            flat &= arg instanceof Variable;
        }
        if (flat && key.length == 0) {
            return new Scan(relation, matcher, window, rowRegister, meter, next);
        }
        Index index = relation.index(atom, bound, database.terms());
        return new Probe(relation, index, key, matcher, window, rowRegister, meter, next);
    }

    /** Goes on if the atom, whose variables are all bound, is not stored. */
    public Step absent(Struct atom, Step next) {
        return new Absent(database.relation(atom.signature()), new Builder(atom, layout), meter, next);
    }

    /** Goes on if one of the comparisons, whose variables are all bound, holds. */
    public Step filter(Literal.Filter filter, Step next) {
        List<Term> operands = new ArrayList<>();
        Comparison.Operator[] operators = new Comparison.Operator[filter.anyOf().size()];
        for (Comparison comparison : filter.anyOf()) {
            operators[operands.size() / 2] = comparison.operator();
            operands.add(comparison.left());
            operands.add(comparison.right());
        }
        return new Compare(database.terms(), new Builder(new Struct("", operands), layout), operators, next);
    }

    private record Lookup(Relation relation, Builder builder, Window window, int rowRegister, Meter meter, Step next)
            implements Step {
        @Override
        public boolean run(int[] registers) {
            meter.spend(PROBE_COST);
            int row = relation.find(builder.peek(registers));
            registers[rowRegister] = row;
            return row >= window.from && row < window.to && next.run(registers);
        }
    }

    private record Absent(Relation relation, Builder builder, Meter meter, Step next) implements Step {
        @Override
        public boolean run(int[] registers) {
            meter.spend(PROBE_COST);
            return relation.find(builder.peek(registers)) < 0 && next.run(registers);
        }
    }

    private record Scan(Relation relation, Matcher matcher, Window window, int rowRegister, Meter meter, Step next)
            implements Step {
        @Override
        public boolean run(int[] registers) {
            int end = Math.min(window.to, relation.size());
            for (int row = window.from; row < end; row++) {
                meter.spend(ROW_COST);
                registers[rowRegister] = row;
                if (matcher.matches(relation, row, registers) && next.run(registers)) {
                    return true;
                }
            }
            return false;
        }
    }

    private record Probe(
            Relation relation,
            Index index,
            int[] key,
            Matcher matcher,
            Window window,
            int rowRegister,
            Meter meter,
            Step next)
            implements Step {
        @Override
        public boolean run(int[] registers) {
            // Extending to one limit throughout a round means that no chain is rebuilt while it is being walked.
            meter.spend(PROBE_COST * (1L + index.extend(Math.min(window.reach, relation.size()))));
            for (int row = index.first(registers, key); row >= window.from; row = index.next(row)) {
                meter.spend(ROW_COST);
                registers[rowRegister] = row;
                if (row < window.to && matcher.matches(relation, row, registers) && next.run(registers)) {
                    return true;
                }
            }
            return false;
        }
    }

    private record Compare(TermTable terms, Builder operands, Comparison.Operator[] operators, Step next)
            implements Step {
        @Override
        public boolean run(int[] registers) {
            int[] values = operands.build(registers);
            for (int i = 0; i < operators.length; i++) {
                int left = values[2 * i];
                int right = values[2 * i + 1];
                boolean holds = switch (operators[i]) {
                    case DIFFERENT -> left != right;
                    case EQUAL -> left == right;
                    case LESS -> terms.compare(left, right) < 0;
                    case AT_MOST -> terms.compare(left, right) <= 0;
                };
                if (holds) {
                    return next.run(registers);
                }
            }
            return false;
        }
    }
}
