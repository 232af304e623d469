package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Replaces arithmetic by tables of facts, since GDL has none. Each use gets the rows that its operands can need, within a
 * range of numbers. If play could leave a table, a marker appears as a fluent and as a goal, so that this is never missed.
 */
final class Arithmetic {
    private static final int LEAST_RANGE = 128;
    private static final int MOST_RANGE = 2000;
    private static final int MAX_ROWS = 300_000;

    private final Draft draft;
    private final long most;
    private final List<SourceRule> overflows = new ArrayList<>();
    private int rows;

    Arithmetic(Draft draft) {
        this.draft = draft;
        long[] largest = {0};
        draft.rules()
                .forEach(rule -> rule.asTerm().forEachPart(part -> {
                    if (part instanceof Struct constant && constant.arity() == 0) {
                        largest[0] = Math.max(
                                largest[0], Math.abs(Builtin.number(constant).orElse(0)));
                    }
                }));
        this.most = Math.max(LEAST_RANGE, Math.min(MOST_RANGE, 2 * largest[0]));
    }

    /** The domains of some rules, in which each built-in may give any number in the range. */
    Inference infer(Stream<Rule> rules) {
        List<Rule> all = new ArrayList<>(rules.toList());
        Variable any = new Variable("?n");
        Struct number = Struct.of(Signature.generatedName("number", 0), any);
        LongStream.rangeClosed(-most, most)
                .forEach(n -> all.add(new Rule(number.mapArgs(unused -> Builtin.constant(n)), List.of(), Span.START)));
        all.replaceAll(rule -> new Rule(
                rule.head(),
                rule.body().stream()
                        .flatMap(literal -> {
                            Struct atom = ((Literal.Atom) literal).atom();
                            return !atom.signature().isGenerated() || !isBuiltin(atom)
                                    ? Stream.of(literal)
                                    : atom.arity() < 3
                                            ? Stream.empty()
                                            : Stream.of(new Literal.Atom(
                                                    Struct.of(number.name(), atom.arg(2)), true, literal.span()));
                        })
                        .toList(),
                rule.origin()));
        return Inference.of(all, Budget.unlimited());
    }

    /** A rule as rules of positive atoms that together give at least what it does. */
    static Stream<Rule> relaxed(SourceRule rule) {
        return branches(new Formula.Junction(true, rule.body(), rule.span())).stream()
                .map(body -> new Rule(rule.head(), body, rule.span()));
    }

    private static List<List<Literal>> branches(Formula formula) {
        if (!(formula instanceof Formula.Junction junction)) {
            return List.of(
                    formula instanceof Formula.Sentence
                            ? List.of(new Literal.Atom(formula.asTerm(), true, formula.span()))
                            : List.of());
        }
        List<List<Literal>> all = junction.all() ? List.of(List.of()) : List.of();
        for (Formula operand : junction.operands()) {
            List<List<Literal>> more = branches(operand);
            if ((long) all.size() * more.size() > MAX_ROWS / 100) {
                throw Untranslatable.limit(
                        formula.span(), "the alternatives of this rule multiply out to too many cases");
            }
            all = junction.all()
                    ? all.stream()
                            .flatMap(start -> more.stream()
                                    .map(end -> Stream.concat(start.stream(), end.stream())
                                            .toList()))
                            .toList()
                    : Stream.concat(all.stream(), more.stream()).toList();
        }
        return all;
    }

    /** Replaces every use, and gives the marker if a table can be left. */
    Optional<Struct> tabulate() {
        if (draft.rules().stream().noneMatch(Arithmetic::usesBuiltins)) {
            return Optional.empty();
        }
        Inference domains = infer(draft.rules().stream().flatMap(Arithmetic::relaxed));
        draft.change(rule -> usesBuiltins(rule) ? tabulate(rule, domains) : rule);
        if (overflows.isEmpty()) {
            return Optional.empty();
        }
        Struct marker = draft.names.atom("overflow", List.of());
        Set<Signature> ofMoves = SourceRule.dependencies(draft.rules()).above(List.of(Keywords.DOES));
        Variable role = draft.names.variable();
        for (SourceRule overflow : overflows) {
            draft.add(overflow.with(Keywords.atom(Keywords.NEXT, marker), overflow.body()));
            if (overflow.atoms().stream().noneMatch(atom -> ofMoves.contains(atom.relation()))) {
                Formula anyRole = new Formula.Sentence(Keywords.atom(Keywords.ROLE, role), overflow.span());
                draft.add(overflow.with(
                        Keywords.atom(Keywords.GOAL, role, marker),
                        Stream.concat(overflow.body().stream(), Stream.of(anyRole))
                                .toList()));
            }
        }
        return Optional.of(marker);
    }

    private static boolean isBuiltin(Struct atom) {
        return Builtin.COUNT.names(atom) || Builtin.arithmetic(atom).isPresent();
    }

    private static boolean usesBuiltins(SourceRule rule) {
        return rule.atoms().stream().anyMatch(atom -> isBuiltin(atom.atom()));
    }

    private SourceRule tabulate(SourceRule rule, Inference domains) {
        List<Formula> done = new ArrayList<>();
        List<Formula> waiting = new ArrayList<>(rule.body());
        Set<Variable> bound = new HashSet<>();
        Map<Variable, Domain> values = new HashMap<>();
        while (!waiting.isEmpty()) {
            // What needs no arithmetic goes first, so that a table is left only where the rule really asks.
            Formula next = waiting.stream()
                    .filter(formula -> isReady(formula, bound))
                    .min(Comparator.comparing(formula -> usesBuiltins(rule.with(rule.head(), List.of(formula)))))
                    .orElseThrow(() -> Untranslatable.syntax(
                            waiting.get(0).span(), "nothing gives the variables here a value before they are needed"));
            waiting.remove(next);
            List<Formula> context = List.copyOf(done);
            done.add(next.mapLeaves(leaf -> !isBuiltin(leaf.asTerm())
                    ? leaf
                    : new Formula.Sentence(
                            Builtin.COUNT.names(leaf.asTerm())
                                    ? count(leaf, context, bound, domains)
                                    : table(leaf, context, values),
                            leaf.span())));
            bound.addAll(done.get(done.size() - 1).binds());
            if (next instanceof Formula.Sentence sentence) {
                Struct atom = sentence.atom();
                Struct binder = isBuiltin(atom)
                        ? Struct.of(Signature.generatedName("number", 0), atom.arg(atom.arity() - 1))
                        : atom;
                if (!isBuiltin(atom) || atom.arity() == 3) {
                    domains.forEachVariable(binder, (variable, domain) -> values.merge(variable, domain, Domain::meet));
                }
            }
        }
        return rule.with(rule.head(), done);
    }

    private static boolean isReady(Formula formula, Set<Variable> bound) {
        Set<Variable> needed = formula.asTerm().variables();
        needed.removeAll(formula.binds());
        formula.forEachLiteral(true, literal -> {
            if (literal instanceof Literal.Atom atom
                    && Builtin.arithmetic(atom.atom()).isPresent()) {
                atom.atom().args().subList(0, 2).forEach(operand -> operand.collectVariables(needed));
            }
        });
        return bound.containsAll(needed);
    }

    private Struct table(Formula use, List<Formula> context, Map<Variable, Domain> values) {
        Struct call = use.asTerm();
        Builtin operation = Builtin.arithmetic(call).orElseThrow();
        Struct table = draft.names.atom(operation.name().toLowerCase(Locale.ROOT), call.args());
        Struct beyond = draft.names.atom("beyond", call.args().subList(0, 2));
        List<Struct> rights = listed(call.arg(1), values, use.span());
        boolean canOverflow = false;
        for (Struct left : listed(call.arg(0), values, use.span())) {
            for (Struct right : rights) {
                boolean numbers = Builtin.number(left).isPresent()
                        && Builtin.number(right).isPresent();
                long result = numbers
                        ? operation.apply(
                                Builtin.number(left).getAsLong(),
                                Builtin.number(right).getAsLong())
                        : Long.MAX_VALUE;
                if (Math.abs(result) > most) {
                    canOverflow = true;
                    fact(use.span(), beyond.name(), left, right);
                } else if (!operation.compares()) {
                    fact(use.span(), table.name(), left, right, Builtin.constant(result));
                } else if (result == 1) {
                    fact(use.span(), table.name(), left, right);
                }
            }
        }
        if (canOverflow) {
            overflows.add(SourceRule.generated(
                    use.span(),
                    beyond,
                    Stream.concat(context.stream(), Stream.of(new Formula.Sentence(beyond, use.span())))
                            .toList()));
        }
        return table;
    }

    /** Goes through the possible instances of the template in turn, and keeps a running total. */
    private Struct count(Formula use, List<Formula> context, Set<Variable> bound, Inference domains) {
        Span span = use.span();
        Term template = use.asTerm().arg(0);
        Struct goal = (Struct) use.asTerm().arg(1);
        List<Variable> given = goal.variables().stream().filter(bound::contains).toList();
        List<Struct> candidates =
                listed(template, domains.variables(List.of(new Literal.Atom(goal, true, span))), span);
        if (candidates.size() > most) {
            throw Untranslatable.limit(span, "this may count more than " + most + " things");
        }
        String item = draft.names.name("counted");
        String total = draft.names.name("total");
        String order = draft.names.name("candidate");
        String step = draft.names.name("one_more");
        for (int i = 0; i < candidates.size(); i++) {
            fact(span, order, Builtin.constant(i), Builtin.constant(i + 1L), candidates.get(i));
            fact(span, step, Builtin.constant(i), Builtin.constant(i + 1L));
        }
        Term[] v = Stream.generate(draft.names::variable).limit(5).toArray(Term[]::new);
        Struct candidate = Struct.of(order, v[0], v[1], v[2]);
        draft.add(span, with(item, given, template), goal);
        draft.add(SourceRule.generated(span, with(total, given, Builtin.constant(0), Builtin.constant(0)), context));
        draft.add(
                span,
                with(total, given, v[1], v[3]),
                candidate,
                with(total, given, v[0], v[3]),
                Struct.of("not", with(item, given, v[2])));
        draft.add(
                span,
                with(total, given, v[1], v[4]),
                candidate,
                with(total, given, v[0], v[3]),
                with(item, given, v[2]),
                Struct.of(step, v[3], v[4]));
        return with(
                total, given, Builtin.constant(candidates.size()), use.asTerm().arg(2));
    }

    private static Struct with(String name, List<Variable> given, Term... more) {
        return new Struct(name, Stream.concat(given.stream(), Stream.of(more)).toList());
    }

    static List<Struct> listed(Term term, Map<Variable, Domain> values, Span span) {
        return Inference.instances(term, values)
                .terms(MAX_ROWS)
                .orElseThrow(() ->
                        Untranslatable.limit(span, "the values that this can be asked about are too many to list"));
    }

    private void fact(Span span, String name, Term... args) {
        if (++rows > MAX_ROWS) {
            throw Untranslatable.limit(span, "the arithmetic needs tables of over " + MAX_ROWS + " rows");
        }
        draft.add(span, Struct.of(name, args));
    }
}
