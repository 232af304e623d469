package gdlanalyze.datalog.gdl.lower;

import static java.util.Objects.requireNonNull;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Translates Epilog to GDL. The role in control picks an action, and the others play {@code noop}. Each action that has
 * handlers becomes a relation that says whether it is performed, and a frame rule keeps what no handler deletes.
 */
public final class Epilog {
    private static final Signature LEGAL = new Signature("legal", 1);
    private static final Signature ACTION = new Signature("action", 1);
    private static final Struct IDLE = Struct.of("noop");
    private static final Set<Signature> SHARED = Set.of(Keywords.ROLE, Keywords.BASE, Keywords.INIT, Keywords.TERMINAL);
    private static final Map<Signature, Builtin> BUILTINS = Map.of(
            new Signature("plus", 3),
            Builtin.PLUS,
            new Signature("minus", 3),
            Builtin.MINUS,
            new Signature("times", 3),
            Builtin.TIMES,
            new Signature("leq", 2),
            Builtin.AT_MOST,
            new Signature("same", 2),
            Builtin.EQUAL,
            new Signature("countofall", 3),
            Builtin.COUNT);
    private static final Set<String> FOLDED = Set.of("plus", "minus", "times");
    // Taken for a fluent, one of these would never hold, and the game would look broken.
    private static final Set<String> RESERVED = Set.of(
            "evaluate",
            "setofall",
            "bagofall",
            "countofall",
            "member",
            "mutex",
            "symleq",
            "symless",
            "less",
            "leq",
            "same",
            "plus",
            "minus",
            "times",
            "quotient",
            "remainder",
            "min",
            "max",
            "abs",
            "floor",
            "ceil",
            "round",
            "pow",
            "sqrt",
            "length",
            "append",
            "reverse",
            "sum",
            "minimum",
            "maximum",
            "stringappend",
            "matches");

    private final Draft draft;
    private final Set<Signature> defined = new HashSet<>();
    private final Set<Signature> fluents = new HashSet<>();
    private final Map<Signature, List<Struct>> handlers = new LinkedHashMap<>();
    private final Map<Signature, String> renamed = new HashMap<>();
    private final Map<Signature, String> performed = new HashMap<>();
    private final String deleted;

    private Epilog(RuleSheet sheet) {
        this.draft = new Draft(sheet);
        this.deleted = draft.names.name("deleted");
        for (SourceRule rule : sheet.rules()) {
            Struct head = rule.head();
            if ((Builtin.UPDATE.names(head) || rule.relation().equals(Keywords.INIT))
                    && head.arg(head.arity() - 1) instanceof Struct fluent) {
                fluents.add(fluent.signature());
            }
            if (!Builtin.UPDATE.names(rule.head())) {
                defined.add(rule.relation());
            } else if (rule.head().arg(0) instanceof Struct action) {
                handlers.computeIfAbsent(action.signature(), unused -> new ArrayList<>())
                        .add(action);
            } else {
                throw Untranslatable.syntax(rule.span(), "an update rule must name its action");
            }
        }
    }

    /**
     * The same game in GDL.
     *
     * @throws Untranslatable if there is none
     */
    public static RuleSheet translate(RuleSheet sheet) {
        Epilog epilog = new Epilog(sheet);
        Draft draft = epilog.draft;
        draft.expand(epilog::rule);
        epilog.addGameModel(sheet);
        draft.change(epilog::closeCounts);
        draft.change(epilog::closeNegations);
        draft.expand(Draft::solveEquations);
        Arithmetic arithmetic = new Arithmetic(draft);
        Callers.bind(draft, arithmetic);
        return draft.finish(arithmetic.tabulate());
    }

    private List<SourceRule> rule(SourceRule rule) {
        List<Formula> body = new ArrayList<>();
        rule.body()
                .forEach(formula -> addConjuncts(
                        body,
                        formula.mapLeaves(leaf -> leaf instanceof Formula.Sentence sentence
                                ? conditions(sentence.atom(), leaf.span())
                                : leaf)));
        if (!Builtin.UPDATE.names(rule.head())) {
            return List.of(rule.with(relation(rule.head()), body));
        }
        body.add(0, new Formula.Sentence(performs((Struct) rule.head().arg(0)), rule.span()));
        if (!(rule.head().arg(1) instanceof Struct effect) || effect.name().equals("or")) {
            throw Untranslatable.syntax(rule.headSpan(), "an effect must be an atom, or the negation of one");
        }
        if (effect.name().equals("not") && effect.arity() == 1) {
            return List.of(rule.with(Struct.of(deleted, effect.arg(0)), body));
        }
        List<Struct> matching = handlers.getOrDefault(effect.signature(), List.of()).stream()
                .filter(head -> Unifier.overlap(head, effect))
                .distinct()
                .toList();
        List<SourceRule> rules = new ArrayList<>();
        if (!matching.isEmpty()) {
            rules.add(rule.with(performs(effect), body));
            if (matching.stream().anyMatch(head -> Unifier.subsumes(head, effect))) {
                return rules;
            }
            String handled = draft.names.name("handled");
            matching.forEach(head -> draft.add(rule.span(), Struct.of(handled, head), performs(head)));
            body.add(new Formula.Not(new Formula.Sentence(Struct.of(handled, effect), rule.span()), rule.span()));
        }
        rules.add(rule.with(Keywords.atom(Keywords.NEXT, effect), body));
        return rules;
    }

    private static void addConjuncts(List<Formula> body, Formula formula) {
        body.addAll(
                formula instanceof Formula.Junction junction && junction.all()
                        ? junction.operands()
                        : List.of(formula));
    }

    /** A sum, difference or product may have any number of operands, and is worked out from the left. */
    private Formula conditions(Struct atom, Span span) {
        if (atom.arity() <= 3
                || !FOLDED.contains(atom.name())
                || defined.contains(atom.signature())
                || fluents.contains(atom.signature())) {
            return new Formula.Sentence(condition(atom, span), span);
        }
        String operation =
                requireNonNull(BUILTINS.get(new Signature(atom.name(), 3))).symbol();
        List<Formula> steps = new ArrayList<>();
        Term sofar = atom.arg(0);
        for (int i = 1; i + 1 < atom.arity(); i++) {
            Term result = i + 2 == atom.arity() ? atom.arg(i + 1) : draft.names.variable();
            steps.add(new Formula.Sentence(Struct.of(operation, sofar, atom.arg(i), result), span));
            sofar = result;
        }
        return new Formula.Junction(true, steps, span);
    }

    private Struct condition(Struct atom, Span span) {
        if (defined.contains(atom.signature())) {
            return relation(atom);
        }
        Builtin builtin = BUILTINS.get(atom.signature());
        if (builtin == Builtin.COUNT) {
            if (!(atom.arg(1) instanceof Struct goal) || BUILTINS.containsKey(goal.signature())) {
                throw Untranslatable.syntax(span, "the second argument of 'countofall' must be an atom of the game");
            }
            return Struct.of(builtin.symbol(), atom.arg(0), condition(goal, span), atom.arg(2));
        }
        if (builtin != null) {
            return new Struct(builtin.symbol(), atom.args());
        }
        if ((RESERVED.contains(atom.name()) && !fluents.contains(atom.signature()))
                || atom.signature().isGenerated()) {
            throw Untranslatable.syntax(span, "this built-in of Epilog is not supported");
        }
        return Keywords.atom(Keywords.TRUE, atom);
    }

    /** A keyword of GDL that means nothing or something else here gets another name. */
    private Struct relation(Struct atom) {
        if (SHARED.contains(atom.signature()) || Keywords.named(atom.name()).isEmpty()) {
            return atom;
        }
        return new Struct(renamed.computeIfAbsent(atom.signature(), unused -> alias("own_", atom.name())), atom.args());
    }

    private Struct performs(Struct action) {
        return new Struct(
                performed.computeIfAbsent(action.signature(), unused -> alias("do_", action.name())), action.args());
    }

    private String alias(String prefix, String name) {
        String alias = draft.names.name(prefix + name);
        draft.spellings.put(alias, draft.spellings.getOrDefault(name, name));
        return alias;
    }

    private void addGameModel(RuleSheet sheet) {
        Variable role = new Variable("?role");
        Variable value = new Variable("?value");
        Struct isRole = Keywords.atom(Keywords.ROLE, role);
        Struct inControl = condition(Struct.of("control", role), Span.START);
        first(sheet, LEGAL).ifPresent(span -> {
            draft.add(
                    span,
                    Keywords.atom(Keywords.LEGAL, role, value),
                    inControl,
                    relation(Struct.of(LEGAL.name(), value)));
            draft.add(span, Keywords.atom(Keywords.LEGAL, role, IDLE), isRole, Struct.of("not", inControl));
        });
        first(sheet, ACTION).ifPresent(span -> {
            draft.add(span, Keywords.atom(Keywords.INPUT, role, value), isRole, Struct.of(ACTION.name(), value));
            draft.add(span, Keywords.atom(Keywords.INPUT, role, IDLE), isRole);
        });
        first(sheet, Keywords.GOAL).ifPresent(span -> {
            Struct given = relation(Keywords.atom(Keywords.GOAL, role, value));
            Struct scored = draft.names.atom("scored", List.of(role));
            draft.add(span, Keywords.atom(Keywords.GOAL, role, value), isRole, given);
            draft.add(span, scored, isRole, given);
            draft.add(span, Keywords.atom(Keywords.GOAL, role, Struct.of("0")), isRole, Struct.of("not", scored));
        });
        for (Signature action : handlers.keySet()) {
            Struct any = action.generalAtom();
            draft.add(Span.START, performs(any), Keywords.atom(Keywords.DOES, role, any), inControl);
        }
        draft.add(
                Span.START,
                Keywords.atom(Keywords.NEXT, value),
                Keywords.atom(Keywords.TRUE, value),
                Struct.of("not", Struct.of(deleted, value)));
    }

    private static Optional<Span> first(RuleSheet sheet, Signature relation) {
        return sheet.rules().stream()
                .filter(rule -> rule.relation().equals(relation))
                .map(SourceRule::span)
                .findFirst();
    }

    /** A variable that has no value yet when a count is reached is the count's own, whatever later conditions call so. */
    private SourceRule closeCounts(SourceRule rule) {
        boolean enumerated = rule.head().name().equals(renamed.get(LEGAL));
        Set<Variable> passed = enumerated ? Set.of() : rule.head().variables();
        Set<Variable> bound = new HashSet<>();
        return rule.with(
                rule.head(),
                rule.body().stream()
                        .map(formula -> closeCounts(formula, passed, bound))
                        .toList());
    }

    /** Adds to {@code bound} what the formula binds. */
    private Formula closeCounts(Formula formula, Set<Variable> passed, Set<Variable> bound) {
        Set<Variable> inside = new HashSet<>(bound);
        Formula closed = formula;
        if (formula instanceof Formula.Not not) {
            closed = new Formula.Not(closeCounts(not.operand(), passed, inside), not.span());
        } else if (formula instanceof Formula.Junction junction) {
            closed = new Formula.Junction(
                    junction.all(),
                    junction.operands().stream()
                            .map(part -> closeCounts(part, passed, junction.all() ? inside : new HashSet<>(inside)))
                            .toList(),
                    junction.span());
        } else if (Builtin.COUNT.names(formula.asTerm())) {
            Struct count = formula.asTerm();
            Set<Variable> counted = count.arg(0).variables();
            Map<Variable, Variable> own = new HashMap<>();
            Function<Variable, Term> apart =
                    variable -> bound.contains(variable) || (passed.contains(variable) && !counted.contains(variable))
                            ? variable
                            : own.computeIfAbsent(variable, unused -> draft.names.variable());
            closed = new Formula.Sentence(
                    Struct.of(
                            count.name(),
                            count.arg(0).substitute(apart),
                            count.arg(1).substitute(apart),
                            count.arg(2)),
                    formula.span());
        }
        bound.addAll(closed.binds());
        return closed;
    }

    /** Evaluation goes from left to right, so a variable that is still free in a negation means "for none". */
    private SourceRule closeNegations(SourceRule rule) {
        Set<Variable> bound =
                rule.relation().equals(Keywords.NEXT) || rule.head().name().equals(deleted)
                        ? new HashSet<>()
                        : rule.head().variables();
        return rule.with(rule.head(), closeNegations(rule.body(), bound, new ArrayList<>()));
    }

    private List<Formula> closeNegations(List<Formula> conjuncts, Set<Variable> given, List<Formula> before) {
        Set<Variable> bound = new HashSet<>(given);
        List<Formula> context = new ArrayList<>(before);
        for (Formula formula : conjuncts) {
            Formula closed = formula;
            if (formula instanceof Formula.Not not) {
                Formula inner =
                        closeNegations(List.of(not.operand()), bound, context).get(0);
                closed = draft.forNone(new Formula.Not(inner, not.span()), bound::contains, context);
            } else if (formula instanceof Formula.Junction junction) {
                closed = new Formula.Junction(
                        junction.all(),
                        junction.all()
                                ? closeNegations(junction.operands(), bound, context)
                                : junction.operands().stream()
                                        .map(part -> closeNegations(List.of(part), bound, context)
                                                .get(0))
                                        .toList(),
                        junction.span());
            }
            bound.addAll(closed.binds());
            context.add(closed);
        }
        return context.subList(before.size(), context.size());
    }
}
