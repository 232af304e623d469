package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.Ordering;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The passes that never make a rule slower, and so need no measuring: {@code static}, {@code merge} and {@code prune}. */
final class Simplifier {
    private static final int MAX_COMPARED = 60;

    private final Game game;
    private final Tables tables;
    private final ProvedFacts givens;
    private final Set<Pass> passes;
    private final List<Optimized.Change> changes;
    private final Map<Signature, List<Struct>> possible;
    private final Guards guards;
    private final Map<Signature, Set<Signature>> components;

    Simplifier(Game game, Tables tables, ProvedFacts givens, Set<Pass> passes, List<Optimized.Change> changes) {
        this.game = game;
        this.tables = tables;
        this.givens = givens;
        this.passes = passes;
        this.changes = changes;
        this.possible = givens.types()
                .map(types -> types.atoms(game.roles()).collect(Collectors.groupingBy(Struct::signature)))
                .orElse(Map.of());
        this.guards = new Guards(tables, possible);
        this.components = game.graph().componentOfEach();
    }

    /** A derived relation is listed if it has no more than {@code mostFacts} rows. */
    List<SourceRule> run(List<SourceRule> program, Collection<Signature> roots, int mostFacts) {
        List<SourceRule> rules = new ArrayList<>();
        Set<Signature> derived = program.stream()
                .filter(rule -> !rule.body().isEmpty())
                .map(SourceRule::relation)
                .collect(Collectors.toSet());
        Set<Signature> played = SourceRule.dependencies(program)
                .below(List.of(Keywords.LEGAL, Keywords.NEXT, Keywords.GOAL, Keywords.TERMINAL));
        Set<Signature> listed = new HashSet<>();
        for (SourceRule rule : program) {
            Signature relation = rule.relation();
            if (passes.contains(Pass.STATIC)
                    && derived.contains(relation)
                    && played.contains(relation)
                    && !Keywords.ALL.contains(relation)
                    && tables.rows(relation)
                            .filter(rows -> rows.size() <= mostFacts)
                            .isPresent()) {
                if (listed.add(relation)) {
                    List<Struct> rows = tables.rows(relation).orElseThrow();
                    rows.forEach(row -> rules.add(rule.with(row, List.of())));
                    note(
                            Pass.STATIC,
                            rule,
                            "'" + relation.name() + "' is the same in every state, and is now " + rows.size()
                                    + " facts");
                }
            } else if (passes.contains(Pass.PRUNE)
                    && !rule.body().isEmpty()
                    && !rule.generated()
                    && givens.isDead().test(rule.span())) {
                note(Pass.PRUNE, rule, "the rule fires in no reachable state");
            } else {
                simplify(rule).ifPresent(rules::add);
            }
        }
        return passes.contains(Pass.PRUNE) ? withoutUnused(withoutSubsumed(rules), roots) : rules;
    }

    /** An equivalent rule, or none if it can never fire. */
    Optional<SourceRule> simplify(SourceRule original) {
        Optional<SourceRule> rule = Optional.of(original);
        for (Optional<SourceRule> before = Optional.empty(); rule.isPresent() && !rule.equals(before); ) {
            before = rule;
            rule = rule.flatMap(this::evaluate).flatMap(this::merge).map(this::withoutGuard);
        }
        return rule;
    }

    private Optional<SourceRule> evaluate(SourceRule rule) {
        List<Formula> kept = new ArrayList<>();
        Set<Struct> seen = new HashSet<>();
        for (Formula formula : rule.body()) {
            Optional<Boolean> value = value(formula);
            if (value.equals(Optional.of(false))) {
                note(Pass.PRUNE, rule, formula.asTerm() + " never holds");
                return Optional.empty();
            }
            if (value.isPresent() || (passes.contains(Pass.PRUNE) && !seen.add(formula.asTerm()))) {
                note(Pass.PRUNE, rule, formula.asTerm() + " always holds here");
            } else {
                kept.add(formula);
            }
        }
        for (Formula formula : passes.contains(Pass.STATIC) ? kept : List.<Formula>of()) {
            List<Struct> rows = formula instanceof Formula.Sentence
                    ? tables.matches(formula.asTerm(), 2).orElse(List.of())
                    : List.of();
            if (rows.size() == 1 && !formula.asTerm().isGround()) {
                note(Pass.STATIC, rule, formula.asTerm() + " has one answer");
                return unified(rule.with(rule.head(), kept), formula.asTerm(), rows.get(0));
            }
        }
        return Optional.of(rule.with(rule.head(), kept));
    }

    private SourceRule withoutGuard(SourceRule rule) {
        for (int at = 0; at < rule.body().size() && passes.contains(Pass.PRUNE); at++) {
            List<Formula> others = new ArrayList<>(rule.body());
            if (others.remove(at) instanceof Formula.Sentence guard
                    && guards.alwaysHolds(guard.atom(), outsideRecursion(rule, others))) {
                note(Pass.PRUNE, rule, guard.atom() + " holds for all values that its variables can take");
                return rule.with(rule.head(), Ordering.bindersFirst(others));
            }
        }
        return rule;
    }

    /** GDL wants the variables of a recursive call bound by a condition outside the recursion. */
    private List<Formula> outsideRecursion(SourceRule rule, List<Formula> conditions) {
        Set<Signature> own = components.getOrDefault(rule.relation(), Set.of());
        return conditions.stream()
                .filter(condition -> !own.contains(condition.asTerm().signature()))
                .toList();
    }

    /** The value of a condition, if it is the same for all values of its variables and binds none. */
    private Optional<Boolean> value(Formula formula) {
        if (formula instanceof Formula.Not not) {
            return value(not.operand()).map(value -> !value);
        }
        if (formula instanceof Formula.Junction junction) {
            List<Optional<Boolean>> values =
                    junction.operands().stream().map(this::value).toList();
            return values.contains(Optional.of(!junction.all()))
                    ? Optional.of(!junction.all())
                            .filter(value -> !value || junction.binds().isEmpty())
                    : values.stream().allMatch(Optional::isPresent) ? Optional.of(junction.all()) : Optional.empty();
        }
        Struct atom = formula.asTerm();
        if (formula instanceof Formula.Distinct) {
            return !passes.contains(Pass.PRUNE)
                    ? Optional.empty()
                    : atom.arg(0).equals(atom.arg(1))
                            ? Optional.of(false)
                            : Optional.of(true).filter(unused -> !new Unifier().unify(atom.arg(0), atom.arg(1)));
        }

        if (passes.contains(Pass.PRUNE)
                && possible.containsKey(atom.signature())
                && possible.get(atom.signature()).stream().noneMatch(known -> Unifier.mayOverlap(atom, known))) {
            return Optional.of(false);
        }
        return !passes.contains(Pass.STATIC)
                ? Optional.empty()
                : tables.matches(atom, 1)
                        .filter(rows -> rows.isEmpty() || atom.isGround())
                        .map(rows -> !rows.isEmpty());
    }

    private Optional<SourceRule> merge(SourceRule rule) {
        List<Struct> atoms = rule.requiredAtoms().stream()
                .map(literal -> ((Literal.Atom) literal).atom())
                .toList();
        for (int a = 0; a < atoms.size() && passes.contains(Pass.MERGE); a++) {
            for (Struct other : atoms.subList(0, a)) {
                Struct one = atoms.get(a);
                if (one.signature().equals(other.signature()) && !one.equals(other) && sharesKey(one, other)) {
                    note(Pass.MERGE, rule, other + " and " + one + " can only hold as one atom");
                    return unified(rule, one, other);
                }
            }
        }
        return Optional.of(rule);
    }

    private boolean sharesKey(Struct one, Struct other) {
        if (one.signature().equals(Keywords.DOES)) {
            return one.arg(0).equals(other.arg(0));
        }
        if (one.signature().equals(Keywords.TRUE)) {
            return one.arg(0) instanceof Struct a
                    && other.arg(0) instanceof Struct b
                    && a.signature().equals(b.signature())
                    && givens.mutexes().stream()
                            .anyMatch(family -> family.name().equals(a.signature())
                                    && family.placeOf(a).equals(family.placeOf(b)));
        }
        return !game.isDynamic(one.signature())
                && tables.isKey(
                        one.signature(),
                        IntStream.range(0, one.arity())
                                .filter(i -> one.arg(i).equals(other.arg(i)))
                                .toArray());
    }

    static Optional<SourceRule> unified(SourceRule rule, Struct one, Struct other) {
        Unifier unifier = new Unifier();
        return unifier.unify(one, other) ? Optional.of(rule.mapTerms(unifier::resolve)) : Optional.empty();
    }

    private List<SourceRule> withoutSubsumed(List<SourceRule> rules) {
        Map<Signature, List<SourceRule>> kept = new HashMap<>();
        Set<Struct> facts = new HashSet<>();
        Set<SourceRule> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
        for (SourceRule rule : rules) {
            List<SourceRule> earlier = kept.computeIfAbsent(rule.relation(), unused -> new ArrayList<>());
            if (rule.body().isEmpty()
                    ? !facts.add(rule.head())
                    : earlier.stream().anyMatch(general -> subsumes(general, rule))) {
                dropped.add(rule);
            } else if (!rule.body().isEmpty() && earlier.size() < MAX_COMPARED) {
                earlier.stream().filter(specific -> subsumes(rule, specific)).forEach(dropped::add);
                earlier.removeIf(dropped::contains);
                earlier.add(rule);
            }
        }
        rules.stream()
                .filter(dropped::contains)
                .forEach(rule -> note(Pass.PRUNE, rule, "another rule gives all that this one does"));
        return rules.stream().filter(rule -> !dropped.contains(rule)).toList();
    }

    private static boolean subsumes(SourceRule general, SourceRule specific) {
        Map<Variable, Term> values = new HashMap<>();
        return general.body().size() <= specific.body().size()
                && Unifier.match(general.head(), specific.head(), values)
                && embeds(
                        general.body(),
                        specific.body().stream().map(Formula::asTerm).toList(),
                        values,
                        new int[] {1000});
    }

    /** The search is exponential, so it gives up after some tries. */
    private static boolean embeds(
            List<Formula> conditions, List<Struct> into, Map<Variable, Term> values, int[] tries) {
        return conditions.isEmpty()
                || into.stream().anyMatch(candidate -> {
                    Map<Variable, Term> more = new HashMap<>(values);
                    return tries[0]-- > 0
                            && Unifier.match(conditions.get(0).asTerm(), candidate, more)
                            && embeds(conditions.subList(1, conditions.size()), into, more, tries);
                });
    }

    List<SourceRule> withoutUnused(List<SourceRule> rules, Collection<Signature> roots) {
        Set<Signature> used = SourceRule.dependencies(rules).below(roots);
        Set<Signature> noted = new HashSet<>();
        rules.stream()
                .filter(rule -> !used.contains(rule.relation()) && noted.add(rule.relation()))
                .forEach(rule ->
                        note(Pass.PRUNE, rule, "nothing reads '" + rule.head().name() + "'"));
        return rules.stream().filter(rule -> used.contains(rule.relation())).toList();
    }

    private void note(Pass pass, SourceRule rule, String reason) {
        changes.add(new Optimized.Change(pass, rule.span(), reason));
    }
}
