package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Moves some conditions of a rule into a rule of their own: the pass {@code fold}. A player that remembers answers then does their work
 * once, and for good if they read no fluent.
 */
final class Folds {
    private final Set<Signature> dynamic;
    private final Map<Signature, Set<Signature>> components;
    private final FreshNames names;

    Folds(DependencyGraph graph, FreshNames names) {
        this.dynamic = graph.above(List.of(Keywords.TRUE, Keywords.DOES));
        this.components = graph.componentOfEach();
        this.names = names;
    }

    List<Rewrites.Proposal> of(SourceRule rule) {
        List<Formula> body = rule.body();
        if (body.stream().allMatch(this::isStatic)) {
            return List.of();
        }
        Set<List<Formula>> groups = new LinkedHashSet<>();
        for (int from = 0; from < body.size(); from++) {
            List<Formula> rest = body.subList(from, body.size());
            if (body.get(from) instanceof Formula.Junction) {
                groups.add(List.of(body.get(from)));
            }
            if (isStatic(body.get(from)) && (from == 0 || !isStatic(body.get(from - 1)))) {
                groups.add(rest.stream().takeWhile(this::isStatic).toList());
                groups.add(rest.stream().filter(this::isStatic).toList());
            }
            // The end of a rule may be asked the same thing many times, and its start may find the same thing many
            // times.
            if (from > 0) {
                groups.add(rest);
                groups.add(body.subList(0, from));
            }
        }
        return groups.stream()
                .map(Folds::safePart)
                .distinct()
                .flatMap(group -> fold(rule, group).stream())
                .toList();
    }

    private boolean isStatic(Formula formula) {
        return reads(formula).noneMatch(dynamic::contains);
    }

    private static Stream<Signature> reads(Formula formula) {
        List<Literal> literals = new ArrayList<>();
        formula.forEachLiteral(true, literals::add);
        return literals.stream()
                .flatMap(literal -> literal instanceof Literal.Atom atom ? Stream.of(atom.relation()) : Stream.empty());
    }

    /** Without the conditions that have a variable to which the others give no value. */
    private static List<Formula> safePart(List<Formula> group) {
        Set<Variable> bound =
                group.stream().flatMap(formula -> formula.binds().stream()).collect(Collectors.toSet());
        List<Formula> safe = group.stream()
                .filter(formula -> bound.containsAll(formula.asTerm().variables()))
                .toList();
        return safe.size() == group.size() ? safe : safePart(safe);
    }

    private Optional<Rewrites.Proposal> fold(SourceRule rule, List<Formula> group) {
        Set<Signature> own = components.getOrDefault(rule.relation(), Set.of());
        if (group.isEmpty()
                || (group.size() == 1 && !(group.get(0) instanceof Formula.Junction))
                || group.stream().flatMap(Folds::reads).anyMatch(own::contains)) {
            return Optional.empty();
        }
        List<Formula> rest = new ArrayList<>(rule.body());
        int at = rest.indexOf(group.get(0));
        rest.removeAll(group);
        Set<Variable> shared = rule.with(rule.head(), rest).asTerm().variables();
        Struct helper = names.atom(
                "and_"
                        + FreshNames.stem(FreshNames.subject(group.get(0).asTerm()))
                                .replaceFirst("^and_", "")
                                .replaceAll("\\W", "x"),
                group.stream()
                        .flatMap(formula -> formula.asTerm().variables().stream())
                        .distinct()
                        .filter(shared::contains)
                        .toList());
        rest.add(at, new Formula.Sentence(helper, group.get(0).span()));
        return Optional.of(new Rewrites.Proposal(
                Pass.FOLD,
                group.get(0).asTerm() + (group.size() > 1 ? " with " + (group.size() - 1) + " more" : "")
                        + " is moved into a rule of its own",
                List.of(rule.with(rule.head(), Ordering.bindersFirst(rest))),
                List.of(rule.with(helper, Ordering.bindersFirst(group)))));
    }
}
