package gdlanalyze.datalog.split;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.Database;
import gdlanalyze.datalog.store.Relation;
import gdlanalyze.datalog.store.Statistics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Splits rules before they are grounded, so that they have fewer instances. Parts of a body become helper relations, and
 * rules that need the same part share one helper.
 *
 * <p>A part may lack the atoms that bound or narrowed its variables. It then gets <em>guards</em>: projections of those
 * atoms. A guard is never open, so it limits which instances exist and appears in none of them. That is sound, because the
 * helper is only ever used beside the atoms that its guards came from.
 */
public final class Splitter {
    // Planning is cubic in the length of a body, and bodies this long come from generators, without variables to spare.
    private static final int MAX_BODY = 60;

    private final Database database;
    private final Set<Signature> open;
    private final Set<Signature> demanded = new HashSet<>();
    private final Domains domains;
    private final Budget budget;
    private final Map<Struct, Statistics> counted = new HashMap<>();
    private final List<Rule> output = new ArrayList<>();
    private final Map<String, String> helpers = new HashMap<>();

    /** Rules that define the same relations as before, and which relations are now open. */
    public record Result(List<Rule> rules, Set<Signature> open) {}

    private Splitter(List<Rule> rules, Set<Signature> open, Database database, Budget budget) {
        this.database = database;
        this.budget = budget;
        this.open = new LinkedHashSet<>(open);
        this.domains = new Domains(rules, database, budget);
    }

    /**
     * Splits rules whose heads are all open. Each other relation that they read must be complete in the database, or be defined by
     * the {@code demands}.
     */
    public static Result split(
            List<Rule> rules, List<Rule> demands, Set<Signature> open, Database database, Budget budget) {
        List<Rule> all = Stream.concat(rules.stream(), demands.stream()).toList();
        Splitter splitter = new Splitter(all, open, database, budget);

        demands.forEach(rule -> splitter.demanded.add(rule.relation()));
        for (Rule rule : all) {
            int length = rule.body().size();
            if (length < 2 || length > MAX_BODY || rule.head().variables().containsAll(rule.boundVariables())) {
                splitter.output.add(rule);
            } else {
                budget.spend(3000L * length + 50L * length * length * length);
                splitter.split(rule);
            }
        }
        return new Result(splitter.output, splitter.open);
    }

    private void split(Rule rule) {
        Map<Variable, Double> sizes = new HashMap<>();
        List<Elimination.Part> parts = new ArrayList<>();
        List<Map<Variable, Double>> values = new ArrayList<>();
        for (Literal literal : rule.body()) {
            boolean isOpen = literal instanceof Literal.Atom atom && open.contains(atom.relation());
            Statistics statistics = new Statistics(1, Map.of());
            if (literal instanceof Literal.Atom atom && atom.positive()) {
                statistics = isOpen || demanded.contains(atom.relation())
                        ? domains.estimate(atom.atom())
                        : counted.computeIfAbsent(atom.atom(), this::count);
            }
            statistics.values().forEach((variable, count) -> sizes.merge(variable, count, Math::min));
            values.add(statistics.values());
            parts.add(new Elimination.Part(
                    literal.variables(),
                    Math.min(1, statistics.fanOut(literal.variables())),
                    literal.binds(),
                    isOpen && open.contains(rule.relation())));
        }
        List<Literal> literals = new ArrayList<>(rule.body());
        Set<Integer> remaining = new TreeSet<>();
        for (int i = 0; i < literals.size(); i++) {
            remaining.add(i);
        }
        for (Elimination.Bucket bucket : Elimination.plan(rule.head().variables(), parts, sizes)) {
            bucket.members().forEach(remaining::remove);
            List<Literal> body = new ArrayList<>();
            Map<Variable, Double> inside = new HashMap<>();
            for (int member : bucket.members()) {
                body.add(literals.get(member));
                values.get(member).forEach((variable, count) -> inside.merge(variable, count, Math::min));
            }
            if (body.size() > 1) {
                for (int other : remaining) {
                    guard(
                                    literals.get(other),
                                    values.get(other),
                                    bucket.result().variables(),
                                    inside,
                                    rule.origin())
                            .ifPresent(body::add);
                }
            }
            remaining.add(literals.size());
            literals.add(
                    helper(bucket.result().variables(), body, bucket.result().open(), rule.origin()));
            inside.keySet().retainAll(bucket.result().variables());
            values.add(inside);
        }
        output.add(new Rule(rule.head(), remaining.stream().map(literals::get).toList(), rule.origin()));
    }

    private Statistics count(Struct atom) {
        Relation relation = database.relation(atom.signature());
        budget.spend(4L * relation.size());
        return Statistics.exact(atom, relation, database.terms());
    }

    /** A guard from an atom outside a bucket, if the bucket needs one or gains by it. Updates {@code inside} to match. */
    private Optional<Literal> guard(
            Literal outside,
            Map<Variable, Double> values,
            Set<Variable> kept,
            Map<Variable, Double> inside,
            Span origin) {
        Set<Variable> shared = outside.variables();
        shared.retainAll(kept);
        boolean useful = shared.size() > 1;
        for (Variable variable : shared) {
            useful |= values.getOrDefault(variable, 0.0) * 2 <= inside.getOrDefault(variable, Double.POSITIVE_INFINITY);
        }
        if (!outside.binds() || !useful) {
            return Optional.empty();
        }
        shared.forEach(variable -> inside.merge(variable, values.getOrDefault(variable, 1.0), Math::min));
        return Optional.of(helper(shared, List.of(outside), false, origin));
    }

    /** An atom that stands for the body, projected on {@code kept}. */
    private Literal helper(Set<Variable> kept, List<Literal> body, boolean isOpen, Span origin) {
        Map<Variable, Variable> canonical = new LinkedHashMap<>();
        for (Literal literal : body) {
            literal.variables().forEach(v -> canonical.putIfAbsent(v, new Variable("?" + canonical.size())));
        }
        List<Term> args = new ArrayList<>(canonical.keySet());
        args.retainAll(kept);
        String key = new Rule(new Struct(isOpen ? "open" : "closed", args), body, origin)
                .substitute(variable -> canonical.getOrDefault(variable, variable))
                .toString();
        boolean fresh = !helpers.containsKey(key);
        Struct atom = new Struct(
                helpers.computeIfAbsent(key, unused -> Signature.generatedName("part", helpers.size())), args);
        if (fresh) {
            output.add(new Rule(atom, body, origin));
            if (isOpen) {
                open.add(atom.signature());
            }
        }
        return new Literal.Atom(atom, true, body.get(0).span());
    }
}
