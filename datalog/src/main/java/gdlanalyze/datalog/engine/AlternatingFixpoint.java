package gdlanalyze.datalog.engine;

import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The well-founded model by Van Gelder's definition, on any engine for stratified programs. I0 is empty, and each next
 * estimate is the least model in which negation is read against the one before. The even ones grow and are too small; the
 * odd ones shrink and are too large.
 */
public final class AlternatingFixpoint {
    private final List<Rule> rules = new ArrayList<>();
    private final Map<Signature, Signature> assumptions = new LinkedHashMap<>();
    private final Set<Signature> estimated;

    /** Extends a database to the least model of a stratified program. */
    @FunctionalInterface
    public interface Stratified {
        void extend(List<Rule> rules, Database database);
    }

    /** The {@code estimated} relations must include all that recurse through negation, and all that read one of them. */
    public AlternatingFixpoint(List<Rule> program, Set<Signature> estimated) {
        this.estimated = estimated;
        for (Rule rule : program) {
            List<Literal> body = new ArrayList<>();
            for (Literal literal : rule.body()) {
                if (literal instanceof Literal.Atom atom && !atom.positive() && estimated.contains(atom.relation())) {
                    Signature assumed = assumptions.computeIfAbsent(
                            atom.relation(),
                            relation -> new Signature(
                                    Signature.generatedName("assumed", assumptions.size()), relation.arity()));
                    body.add(new Literal.Atom(
                            new Struct(assumed.name(), atom.atom().args()), false, atom.span()));
                } else {
                    body.add(literal);
                }
            }
            rules.add(new Rule(rule.head(), body, rule.origin()));
        }
    }

    /** The fewest relations that must be estimated. */
    public static Set<Signature> unstratified(List<Rule> program) {
        DependencyGraph graph = new DependencyGraph(program);
        return graph.above(graph.components().stream()
                .filter(DependencyGraph.Component::recursesThroughNegation)
                .flatMap(component -> component.relations().stream())
                .toList());
    }

    /** Computes the model in {@code facts}. {@code observer} sees I1, I2 and so on, until one repeats. */
    public Model run(Database facts, Stratified engine, Consumer<Database> observer) {
        Database under = new Database(facts.terms());
        while (true) {
            Database over = next(facts, under, engine);
            observer.accept(over);
            if (assumptions.isEmpty()) {
                return model(facts, over, over);
            }
            Database larger = next(facts, over, engine);
            observer.accept(larger);
            if (size(larger) == size(under) || size(larger) == size(over)) {
                return model(facts, larger, over);
            }
            under = larger;
        }
    }

    private Database next(Database facts, Database estimate, Stratified engine) {
        Database database = facts.copy();
        assumptions.forEach((relation, assumed) -> database.replace(assumed, estimate.relation(relation)));
        engine.extend(rules, database);
        return database;
    }

    private long size(Database estimate) {
        return estimated.stream()
                .mapToLong(relation -> estimate.relation(relation).size())
                .sum();
    }

    private Model model(Database facts, Database under, Database over) {
        Map<Signature, BitSet> undefined = new HashMap<>();
        for (Signature signature : new DependencyGraph(rules).defined()) {
            Relation possible = over.relation(signature);
            BitSet rows = new BitSet();
            for (int row = 0; estimated.contains(signature) && row < possible.size(); row++) {
                rows.set(row, under.relation(signature).find(possible.tuple(row)) < 0);
            }
            facts.replace(signature, possible);
            undefined.put(signature, rows);
        }
        return new Model(facts, undefined);
    }
}
