package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.join.Steps;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Computes the least fixpoint of one component of a program.
 *
 * <p>A row is pending when it is derived, then recent for one round, then stable. In a round, each recursive literal in
 * turn sees only recent rows; the literals before it see stable rows, and those after it both. So each instance of a
 * rule is found exactly once.
 */
final class SemiNaive {
    private static final int FEW_READERS = 256;
    private static final int LOOKUP_COST = 4;

    private final Database database;
    private final Instances instances;
    private final Steps.Meter meter;

    /** A relation of the component: rows below {@code stable} are stable, and from there to {@code recent} recent. */
    private static final class Growing {
        final Relation relation;
        final List<Reader> readers = new ArrayList<>();
        final int number;

        @Nullable
        AtomIndex index;

        int stable;
        int recent;

        Growing(Relation relation, int number) {
            this.number = number;
            this.relation = relation;
        }
    }

    /** One recursive literal of a rule. {@code growing} has an entry for each literal, null if it is not recursive. */
    private record Reader(
            CompiledRule rule,
            Struct atom,
            int position,
            @Nullable Growing[] growing,
            Growing head) {}

    SemiNaive(Database database, Instances instances, Steps.Meter meter) {
        this.database = database;
        this.instances = instances;
        this.meter = meter;
    }

    void run(DependencyGraph.Component component) {
        Map<Signature, Growing> relations = new LinkedHashMap<>();
        for (Signature signature : component.relations()) {
            relations.put(signature, new Growing(database.relation(signature), relations.size()));
        }
        for (Rule rule : component.rules()) {
            start(rule, relations);
        }
        // A round looks only at the relations that may have changed, since a long chain of rules takes as many rounds.
        for (List<Growing> active = advance(relations.values()); !active.isEmpty(); ) {
            Set<Growing> touched = new TreeSet<>(Comparator.comparingInt(source -> source.number));
            for (Growing source : active) {
                touched.add(source);
                for (Reader reader : readersOfRecentRows(source)) {
                    int before = reader.head().relation.size();
                    fire(reader);
                    if (reader.head().relation.size() > before) {
                        touched.add(reader.head());
                    }
                }
            }
            active = advance(touched);
        }
    }

    /** All readers, unless looking them up by the new rows is less work. */
    private List<Reader> readersOfRecentRows(Growing source) {
        if (source.readers.size() <= FEW_READERS) {
            return source.readers;
        }
        AtomIndex index = source.index == null
                ? new AtomIndex(source.readers.stream().map(Reader::atom).toList(), database.terms())
                : source.index;
        source.index = index;
        long lookups = (long) index.shapes() * (source.recent - source.stable);
        if (LOOKUP_COST * lookups > source.readers.size()) {
            return source.readers;
        }
        meter.spend(10 * LOOKUP_COST * lookups);
        return Arrays.stream(index.fitting(source.relation, source.stable, source.recent))
                .mapToObj(source.readers::get)
                .toList();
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
                source.readers.add(new Reader(
                        compiled,
                        ((Literal.Atom) rule.body().get(i)).atom(),
                        i,
                        growing,
                        Objects.requireNonNull(relations.get(rule.relation()))));
                recursive = true;
            }
        }
        if (!recursive) {
            compiled.run(CompiledRule.NO_DELTA);
        }
    }

    /** Gives those that now have recent rows. */
    private List<Growing> advance(Collection<Growing> changed) {
        meter.spend(4L * changed.size());
        List<Growing> active = new ArrayList<>();
        for (Growing source : changed) {
            source.stable = source.recent;
            source.recent = source.relation.size();
            if (source.stable < source.recent) {
                active.add(source);
            }
        }
        return active;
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
