package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.join.Steps;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes the least fixpoint of one component of a program.
 *
 * <p>A row is pending when it is derived, then recent for one round, then stable. In a round, each recursive literal in
 * turn sees only recent rows; the literals before it see stable rows, and those after it both. So each instance of a
 * rule is found exactly once.
 */
final class SemiNaive {
    private final Database database;
    private final Instances instances;
    private final Steps.Meter meter;

    /** A relation of the component: rows below {@code stable} are stable, and from there to {@code recent} recent. */
    private static final class Growing {
        final Relation relation;
        final List<Reader> readers = new ArrayList<>();
        int stable;
        int recent;

        Growing(Relation relation) {
            this.relation = relation;
        }
    }

    /** One recursive literal of a rule. {@code growing} has an entry for each literal, null if it is not recursive. */
    private record Reader(
            CompiledRule rule, int position, @Nullable Growing[] growing) {}

    SemiNaive(Database database, Instances instances, Steps.Meter meter) {
        this.database = database;
        this.instances = instances;
        this.meter = meter;
    }

    void run(DependencyGraph.Component component) {
        Map<Signature, Growing> relations = new LinkedHashMap<>();
        for (Signature signature : component.relations()) {
            relations.put(signature, new Growing(database.relation(signature)));
        }
        for (Rule rule : component.rules()) {
            start(rule, relations);
        }
        Growing[] all = relations.values().toArray(new Growing[0]);
        while (advance(all)) {
            for (Growing source : all) {
                if (source.stable < source.recent) {
                    for (Reader reader : source.readers) {
                        fire(reader);
                    }
                }
            }
        }
    }

    /** Runs a rule that is not recursive, and enrols any other with the relations that it reads. */
    private void start(Rule rule, Map<Signature, Growing> relations) {
        if (rule.body().isEmpty()) {
            meter.spend(200);
            int row = database.relation(rule.relation()).intern(database.terms().internArguments(rule.head()));
            if (instances.isOpen(rule.relation())) {
                instances.log(rule).add(row);
            }
            return;
        }
        CompiledRule compiled = new CompiledRule(rule, database, instances, meter);
        @Nullable Growing[] growing = new Growing[rule.body().size()];
        boolean recursive = false;
        for (int i = 0; i < growing.length; i++) {
            Growing source = rule.body().get(i) instanceof Literal.Atom atom && atom.positive()
                    ? relations.get(atom.relation())
                    : null;
            if (source != null) {
                growing[i] = source;
                source.readers.add(new Reader(compiled, i, growing));
                recursive = true;
            }
        }
        if (!recursive) {
            compiled.run(CompiledRule.NO_DELTA);
        }
    }

    private boolean advance(Growing[] all) {
        meter.spend(4L * all.length);
        boolean any = false;
        for (Growing source : all) {
            source.stable = source.recent;
            source.recent = source.relation.size();
            any |= source.stable < source.recent;
        }
        return any;
    }

    private void fire(Reader reader) {
        meter.spend(10L * reader.growing().length);
        for (int i = 0; i < reader.growing().length; i++) {
            Growing source = reader.growing()[i];
            if (source != null) {
                int from = i == reader.position() ? source.stable : 0;
                int to = i < reader.position() ? source.stable : source.recent;
                if (from == to) {
                    return;
                }
                reader.rule().window(i).set(from, to, source.recent);
            }
        }
        reader.rule().run(reader.position());
    }
}
