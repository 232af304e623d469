package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.join.Steps;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.wellfounded.Valuation;
import gdlanalyze.datalog.wellfounded.WellFoundedSolver;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The engine that needs no native code. It works through a program component by component. A stratified one is a plain
 * least fixpoint; any other is grounded once, and its well-founded model is found on the ground rules.
 */
public final class EmbeddedEngine implements Engine {
    private static final long MEASURE_EVERY = 20_000_000;

    private final long maxBytes;

    /** An engine that may fill the heap. */
    public EmbeddedEngine() {
        this(Long.MAX_VALUE);
    }

    /** An engine that stops when its tables pass a size, which unlike the heap is the same on every machine. */
    public EmbeddedEngine(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    @Override
    public Model evaluate(List<Rule> rules, Database database, Budget budget) {
        Map<Signature, BitSet> undefined = new HashMap<>();
        Steps.Meter meter = new Watch(database, budget);
        for (DependencyGraph.Component component : new DependencyGraph(rules).components()) {
            Set<Signature> open = new LinkedHashSet<>();
            for (Rule rule : component.rules()) {
                for (Literal.Atom atom : rule.atoms()) {
                    if (undefined.containsKey(atom.relation())) {
                        open.add(atom.relation());
                    }
                }
            }
            if (open.isEmpty() && !component.recursesThroughNegation()) {
                new SemiNaive(database, new Instances(database, Set.of()), meter).run(component);
            } else {
                open.addAll(component.relations());
                solve(component, open, database, undefined, budget);
            }
        }
        return new Model(database, undefined);
    }

    @Override
    public GroundProgram instantiate(List<Rule> rules, Set<Signature> open, Database database, Budget budget) {
        Instances instances = new Instances(database, open);
        Steps.Meter meter = new Watch(database, budget);
        for (DependencyGraph.Component component : new DependencyGraph(rules).components()) {
            new SemiNaive(database, instances, meter).run(component);
        }
        return instances.finish(budget);
    }

    /** Finds the model of a component that recurses through negation or reads undefined atoms. */
    private void solve(
            DependencyGraph.Component component,
            Set<Signature> open,
            Database database,
            Map<Signature, BitSet> undefined,
            Budget budget) {
        Map<Signature, Integer> stored = new HashMap<>();
        open.forEach(
                relation -> stored.put(relation, database.relation(relation).size()));
        GroundProgram program = instantiate(component.rules(), open, database, budget);
        BitSet givenTrue = new BitSet();
        BitSet givenUndefined = new BitSet();
        stored.forEach((relation, rows) -> {
            int first = program.atom(relation, 0);
            givenTrue.set(first, first + rows);
            undefined.getOrDefault(relation, new BitSet()).stream().forEach(row -> givenUndefined.set(first + row));
        });
        givenTrue.andNot(givenUndefined);
        Valuation values = new WellFoundedSolver(program.rules(), budget).solve(givenTrue, givenUndefined);
        for (Signature signature : component.relations()) {
            Relation possible = database.relation(signature);
            Relation kept = new Relation(signature.arity());
            BitSet undefinedRows = new BitSet();
            int first = program.atom(signature, 0);
            for (int row = 0; row < possible.size(); row++) {
                if (!values.isFalse(first + row)) {
                    undefinedRows.set(kept.intern(possible.tuple(row)), !values.isTrue(first + row));
                }
            }
            database.replace(signature, kept);
            if (!undefinedRows.isEmpty()) {
                undefined.put(signature, undefinedRows);
            }
        }
    }

    /** Passes work on to the budget, and now and then measures the tables. */
    private final class Watch implements Steps.Meter {
        private final Database database;
        private final Budget budget;
        private long untilMeasured = MEASURE_EVERY;

        Watch(Database database, Budget budget) {
            this.database = database;
            this.budget = budget;
        }

        @Override
        public void spend(long units) {
            budget.spend(units);
            untilMeasured -= units;
            if (untilMeasured < 0) {
                untilMeasured = MEASURE_EVERY;
                database.check();
                if (database.bytes() > maxBytes) {
                    throw new LimitReached(Stop.size("the relations passed " + (maxBytes >> 20) + " MB"));
                }
            }
        }
    }
}
