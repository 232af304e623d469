package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a game's rules into the part of GDL that strict players read. */
public final class Standard {
    private Standard() {}

    /** The rules, with tests after their binders, and with {@code and}, nested {@code or} and compound {@code not} multiplied out. */
    public static List<SourceRule> rules(Game game) {
        List<SourceRule> written = game.sheet().rules();
        FreshNames fresh = new FreshNames(written);
        Map<String, String> helpers = new HashMap<>();
        BiFunction<Struct, SourceRule, Struct> named = (atom, rule) -> atom.signature()
                        .isGenerated()
                ? new Struct(
                        helpers.computeIfAbsent(
                                atom.name(), unused -> fresh.name(rule.head().name() + "_case")),
                        atom.args())
                : atom;
        Map<Span, List<Rule>> translated = game.program().stream().collect(Collectors.groupingBy(Rule::origin));
        Set<Span> replaced = written.stream()
                .filter(rule -> !rule.body().stream().allMatch(Standard::isPlain))
                .map(SourceRule::span)
                .collect(Collectors.toSet());
        Set<Span> done = new HashSet<>();
        List<SourceRule> rules = new ArrayList<>();
        for (SourceRule rule : written) {
            if (!replaced.contains(rule.span())) {
                rules.add(rule);
            } else if (done.add(rule.span())) {
                translated.getOrDefault(rule.span(), List.of()).stream()
                        .flatMap(Standard::withoutEquations)
                        .map(SourceRule::of)
                        .forEach(part -> rules.add(part.mapAtoms(atom -> named.apply(atom, rule))));
            }
        }
        return withKeywords(
                rules.stream()
                        .map(rule -> rule.with(rule.head(), Ordering.bindersFirst(rule.body())))
                        .toList(),
                game);
    }

    /** Adds a rule that never fires for each keyword that has lost all its rules, since GDL demands one. */
    public static List<SourceRule> withKeywords(List<SourceRule> rules, Game game) {
        List<SourceRule> all = new ArrayList<>(rules);
        Struct role = game.roles().get(0);
        for (Signature keyword : List.of(Keywords.LEGAL, Keywords.GOAL, Keywords.TERMINAL)) {
            if (rules.stream().noneMatch(rule -> rule.relation().equals(keyword))) {
                all.add(SourceRule.generated(
                        Span.START,
                        keyword.generalAtom().mapArgs(any -> role),
                        Struct.of("not", Keywords.atom(Keywords.ROLE, role))));
            }
        }
        return all;
    }

    private static boolean isPlain(Formula formula) {
        return formula instanceof Formula.Junction junction
                ? !junction.all()
                        && !junction.operands().isEmpty()
                        && junction.operands().stream()
                                .allMatch(part -> !(part instanceof Formula.Junction) && isPlain(part))
                : !(formula instanceof Formula.Not not) || not.operand() instanceof Formula.Sentence;
    }

    /** A test for equality becomes a rule in which both sides are the same. */
    private static Stream<Rule> withoutEquations(Rule rule) {
        for (Literal literal : rule.body()) {
            if (literal instanceof Literal.Filter filter
                    && filter.anyOf().stream().anyMatch(test -> test.operator() == Comparison.Operator.EQUAL)) {
                return filter.anyOf().stream().flatMap(test -> {
                    List<Literal> body = new ArrayList<>(rule.body());
                    body.remove(filter);
                    Unifier unifier = new Unifier();
                    if (test.operator() != Comparison.Operator.EQUAL) {
                        body.add(new Literal.Filter(List.of(test), filter.span()));
                    } else if (!unifier.unify(test.left(), test.right())) {
                        return Stream.empty();
                    }
                    return withoutEquations(new Rule(rule.head(), body, rule.origin()).substitute(unifier::resolve));
                });
            }
        }
        return Stream.of(rule);
    }
}
