package gdlanalyze.analyses.transform.derive;

import gdlanalyze.analyses.infer.types.Types;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes {@code base} and {@code input} as a few rules, each for a product of sets of constants. */
public final class DeclarationRules {
    private static final int MAX_PRODUCTS = 50_000;

    /** The instances of a pattern in which each variable, from left to right, takes any value of its set. */
    private record Product(Struct pattern, List<List<Struct>> sets) {}

    private final FreshNames names;
    private final Map<List<Struct>, String> sets = new LinkedHashMap<>();
    private final List<SourceRule> rules = new ArrayList<>();

    private DeclarationRules(Game game) {
        this.names = new FreshNames(game.sheet().rules());
    }

    /**
     * Rules for exactly the listed types, or if there are none, for all that the rules alone allow.
     *
     * @throws LimitReached if that is not finite
     */
    public static List<SourceRule> of(Game game, Optional<Types> types, Budget budget) {
        DeclarationRules writer = new DeclarationRules(game);
        if (types.isPresent()) {
            types.get()
                    .atoms(game.roles())
                    .collect(Collectors.groupingBy(
                            DeclarationRules::shape,
                            LinkedHashMap::new,
                            Collectors.mapping(DeclarationRules::leaves, Collectors.toList())))
                    .forEach((shape, tuples) ->
                            cover(tuples).forEach(product -> writer.add(new Product(shape, product))));
        } else {
            Domain atoms = Inference.of(game.program(), budget).atoms();
            Stream.of(Keywords.TRUE, Keywords.DOES)
                    .filter(atoms::has)
                    .forEach(keyword -> products(keyword, atoms).forEach(writer::add));
        }
        writer.sets.forEach((values, name) ->
                values.forEach(value -> writer.rules.add(SourceRule.generated(Span.START, Struct.of(name, value)))));
        return writer.rules;
    }

    /** The game's rules with these declarations in place of its own. If play reads the old ones, they stay under another name. */
    public static List<SourceRule> replacing(Game game, List<SourceRule> declarations) {
        List<SourceRule> rules = Standard.rules(game);
        FreshNames fresh = new FreshNames(
                Stream.concat(rules.stream(), declarations.stream()).toList());
        Map<String, String> renamed =
                Map.of(Keywords.BASE.name(), fresh.name("old_base"), Keywords.INPUT.name(), fresh.name("old_input"));
        UnaryOperator<Struct> rename = atom -> new Struct(renamed.getOrDefault(atom.name(), atom.name()), atom.args());
        Set<Signature> played = played(game);
        return Stream.concat(
                        rules.stream()
                                .filter(rule -> !isDeclaration(rule) || played.contains(rule.relation()))
                                .map(rule -> rule.mapAtoms(rename)),
                        declarations.stream())
                .toList();
    }

    /** Whether the old declarations can simply be cut out of the text. */
    public static boolean areSeparate(Game game) {
        return game.sheet().rules().stream()
                .allMatch(rule -> isDeclaration(rule)
                        || rule.atoms().stream()
                                .noneMatch(atom -> Set.of(Keywords.BASE.name(), Keywords.INPUT.name())
                                        .contains(atom.atom().name())));
    }

    public static boolean isDeclaration(SourceRule rule) {
        return rule.head().name().equals(Keywords.BASE.name())
                || rule.head().name().equals(Keywords.INPUT.name());
    }

    private static Set<Signature> played(Game game) {
        return game.sheet()
                .dependencies()
                .below(Stream.concat(Keywords.PLAY.stream(), Stream.of(Keywords.SEES))
                        .toList());
    }

    private static Struct shape(Struct atom) {
        return atom.mapArgs(arg -> arg.rewrite(
                part -> part instanceof Struct constant && constant.arity() == 0 ? new Variable("?") : part));
    }

    private static List<Struct> leaves(Struct atom) {
        List<Struct> leaves = new ArrayList<>();
        atom.forEachPart(part -> {
            if (part instanceof Struct constant && constant.arity() == 0) {
                leaves.add(constant);
            }
        });
        return leaves;
    }

    /** Products that hold exactly the tuples: the first values that go on in the same ways share theirs. */
    private static List<List<List<Struct>>> cover(Collection<List<Struct>> tuples) {
        if (tuples.iterator().next().isEmpty()) {
            return List.of(List.of());
        }
        Map<Struct, Set<List<Struct>>> rests = new LinkedHashMap<>();
        tuples.forEach(tuple -> rests.computeIfAbsent(tuple.get(0), unused -> new LinkedHashSet<>())
                .add(tuple.subList(1, tuple.size())));
        Map<Set<List<Struct>>, List<Struct>> firsts = new LinkedHashMap<>();
        rests.forEach((first, rest) ->
                firsts.computeIfAbsent(rest, unused -> new ArrayList<>()).add(first));
        List<List<List<Struct>>> products = new ArrayList<>();
        firsts.forEach((rest, values) -> cover(rest)
                .forEach(tail -> products.add(Stream.concat(Stream.of(TermOrder.sorted(values)), tail.stream())
                        .toList())));
        return products;
    }

    private static List<Product> products(Signature name, Domain domain) {
        List<Product> products = List.of(new Product(Struct.of(name.name()), List.of()));
        for (int i = 0; i < name.arity(); i++) {
            Domain place = domain.argument(name, i);
            List<Struct> constants = place.names().stream()
                    .filter(value -> value.arity() == 0)
                    .map(Signature::generalAtom)
                    .toList();
            List<Product> functions = place.names().stream()
                    .filter(value -> value.arity() > 0)
                    .flatMap(value -> products(value, place).stream())
                    .toList();
            if (place.isAnything() || products.size() * (functions.size() + 1L) > MAX_PRODUCTS) {
                throw new LimitReached(
                        Stop.unsupported("the rules alone set no bound on the terms of '" + name.name() + "'"));
            }
            products = products.stream()
                    .flatMap(start -> Stream.concat(
                            Stream.of(constants)
                                    .filter(values -> !values.isEmpty())
                                    .map(values -> extend(start, new Variable("?"), List.of(values))),
                            functions.stream().map(inner -> extend(start, inner.pattern(), inner.sets()))))
                    .toList();
        }
        return products;
    }

    private static Product extend(Product start, Term arg, List<List<Struct>> more) {
        return new Product(
                new Struct(
                        start.pattern().name(),
                        Stream.concat(start.pattern().args().stream(), Stream.of(arg))
                                .toList()),
                Stream.concat(start.sets().stream(), more.stream()).toList());
    }

    private void add(Product product) {
        List<Struct> conditions = new ArrayList<>();
        Iterator<List<Struct>> values = product.sets().iterator();
        Struct atom = product.pattern().substitute(hole -> {
            List<Struct> set = values.next();
            if (set.size() == 1) {
                return set.get(0);
            }
            Variable variable = new Variable("?x" + (conditions.size() + 1));
            conditions.add(Struct.of(
                    sets.computeIfAbsent(set, unused -> names.name(FreshNames.subject(product.pattern()) + "_arg")),
                    variable));
            return variable;
        });
        Signature keyword = atom.signature().equals(Keywords.TRUE) ? Keywords.BASE : Keywords.INPUT;
        rules.add(SourceRule.generated(
                Span.START, new Struct(keyword.name(), atom.args()), conditions.toArray(Struct[]::new)));
    }
}
