package gdlanalyze.datalog.split;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The magic-set transformation: a relation is derived only for the arguments with which some rule asks for it. A rule asks with
 * what the conditions before have bound, as a top-down prover would, since that is the order which authors have tried.
 *
 * <p>A relation of demands lists the arguments that may be asked for. It leaves negations out, so it never lists too few.
 */
public final class MagicSets {
    private final List<Rule> rules;
    // For each relation that is derived on demand, the arguments that all its readers give.
    private final Map<Signature, BitSet> given = new LinkedHashMap<>();

    /** Chooses those of the {@code wanted} relations for which every reader gives some argument. Nothing else may read them. */
    public MagicSets(List<Rule> rules, Set<Signature> wanted) {
        this.rules = rules;
        for (Signature relation : wanted) {
            given.computeIfAbsent(relation, unused -> new BitSet()).set(0, relation.arity());
        }
        for (int before = -1; before != arguments(); ) {
            before = arguments();
            rules.forEach(this::narrow);
        }
        given.values().removeIf(BitSet::isEmpty);
    }

    public Set<Signature> relations() {
        return given.keySet();
    }

    /** The same rules, of which those of the {@link #relations()} wait for a demand. */
    public List<Rule> guarded() {
        return given.isEmpty()
                ? rules
                : rules.stream()
                        .map(rule -> new Rule(
                                rule.head(),
                                Stream.concat(guard(rule), rule.body().stream()).toList(),
                                rule.origin()))
                        .toList();
    }

    /** The rules of the demands. */
    public List<Rule> demands() {
        List<Rule> demands = new ArrayList<>();
        for (Rule rule : rules) {
            for (int at = 0; at < rule.body().size(); at++) {
                if (rule.body().get(at) instanceof Literal.Atom atom && given.containsKey(atom.relation())) {
                    demands.add(new Rule(demand(atom.atom()), before(rule, at), rule.origin()));
                }
            }
        }
        return demands;
    }

    private int arguments() {
        return given.values().stream().mapToInt(BitSet::cardinality).sum();
    }

    private void narrow(Rule rule) {
        for (int at = 0; at < rule.body().size(); at++) {
            if (rule.body().get(at) instanceof Literal.Atom atom && given.containsKey(atom.relation())) {
                Set<Variable> bound = Rule.boundBy(before(rule, at));
                BitSet places = given.get(atom.relation());
                IntStream.range(0, atom.atom().arity())
                        .filter(place -> !bound.containsAll(
                                Struct.of("", atom.atom().arg(place)).variables()))
                        .forEach(places::clear);
            }
        }
    }

    /** What is known to hold when a condition is asked. A negation is asked last. */
    private List<Literal> before(Rule rule, int at) {
        List<Literal> earlier = rule.body().get(at).binds() ? rule.body().subList(0, at) : rule.body();
        List<Literal> known =
                new ArrayList<>(Stream.concat(guard(rule), earlier.stream().filter(Literal::binds))
                        .toList());
        Set<Variable> bound = Rule.boundBy(known);
        rule.body().stream()
                .filter(one -> one instanceof Literal.Filter && bound.containsAll(one.variables()))
                .forEach(known::add);
        return known;
    }

    private Stream<Literal> guard(Rule rule) {
        return given.containsKey(rule.relation())
                ? Stream.of(new Literal.Atom(demand(rule.head()), true, rule.origin()))
                : Stream.empty();
    }

    private Struct demand(Struct atom) {
        return new Struct(
                Signature.generatedName("demand", atom.arity()) + atom.name(),
                requireNonNull(given.get(atom.signature())).stream()
                        .mapToObj(atom::arg)
                        .toList());
    }
}
