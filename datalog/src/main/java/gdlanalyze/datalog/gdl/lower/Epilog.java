package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Diagnostic;
import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.domain.Domain;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.lang.Literal;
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
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Translates Epilog to GDL. The role in control picks an action, and the others play {@code noop}. Each action that has
 * handlers becomes a relation that says whether it is performed, and a frame rule keeps what no handler deletes.
 */
public final class Epilog {
    private static final Struct IDLE = Struct.of("noop");
    private static final int MAX_LISTED = 5000;

    private final Library library;
    private final Draft draft;
    private final Views views;
    private final Map<String, Span> mentions = new HashMap<>();
    private final Map<Signature, String> performed = new LinkedHashMap<>();
    private final Set<Signature> guarded = new HashSet<>();
    private final Variable role;
    private final Variable action;
    private final Struct moves;
    private final Struct deleted;
    private final Struct handled;

    private Epilog(RuleSheet sheet, Library library, List<Diagnostic> problems, Budget clock) {
        this.library = library;
        this.draft = new Draft(sheet, problems, clock);
        this.views = new Views(library, draft);
        sheet.forms()
                .forEach(form -> form.forEach(part -> {
                    if (part instanceof Form.Word word) {
                        mentions.putIfAbsent(word.text(), form.span());
                    }
                }));
        this.role = draft.variable("role");
        this.action = draft.variable("action");
        Variable fact = draft.variable("fact");
        this.moves = draft.helper("moves", List.of(role), Struct.of("control", role));
        this.deleted = draft.helper("deleted", List.of(fact), Struct.of("not", fact));
        this.handled = draft.helper("handled", List.of(action), action);
    }

    /**
     * The same game in GDL. Warnings are added to {@code problems}.
     *
     * @throws Untranslatable if there is none
     */
    public static RuleSheet translate(RuleSheet sheet, Library library, List<Diagnostic> problems, Budget clock) {
        return new Epilog(sheet, library, problems, clock).translate();
    }

    private RuleSheet translate() {
        Stream.of(Keywords.ROLE, Keywords.INIT, Keywords.BASE)
                .filter(keyword -> library.isView(keyword.name()))
                .forEach(keyword -> views.ask(keyword.generalAtom(), Set.of()));
        addTurns();
        addEnding();
        library.handlers().forEach(this::addEffects);
        library.clauses().stream()
                .map(clause -> ((Struct) clause.head().term()).signature())
                .filter(Signature::isGenerated)
                .distinct()
                .forEach(question -> views.ask(question.generalAtom(), Set.of()));
        draft.idle = Optional.of(IDLE).filter(idle -> !mentions.containsKey(idle.name()));
        Term fact = deleted.arg(0);
        draft.add(
                Span.START,
                Keywords.atom(Keywords.NEXT, fact),
                Keywords.atom(Keywords.TRUE, fact),
                Struct.of("not", deleted));
        SourceRule storesAction = SourceRule.generated(
                Span.START, Keywords.atom(Keywords.NEXT, action), Keywords.atom(Keywords.DOES, role, action), moves);
        draft.add(storesAction);
        views.rules().forEach(draft::add);
        draft.expand(Draft::solveEquations);
        Callers callers = new Callers(draft, views.modes());
        callers.bind();
        Optional<Struct> overflow = new Arithmetic(draft).tabulate();
        Inference domains = draft.infer(Relaxation.of(draft.rules()));
        callers.breakNegativeCycles(domains);
        Domain legal = legalActions(domains);
        draft.expand(rule -> rule.equals(storesAction) ? unhandled(legal) : List.of(rule));
        warnOfIdleHandlers(legal);
        draft.sort();
        return draft.finish(overflow);
    }

    private void addTurns() {
        place("legal").ifPresent(span -> {
            draft.add(
                    span,
                    Keywords.atom(Keywords.LEGAL, role, action),
                    moves,
                    views.ask(Struct.of("legal", action), Set.of()));
            draft.add(
                    span,
                    Keywords.atom(Keywords.LEGAL, role, IDLE),
                    Keywords.atom(Keywords.ROLE, role),
                    Struct.of("not", moves));
            if (place("control").isEmpty()) {
                draft.report(Check.MISSING_KEYWORD.warning(
                        span, "nothing defines 'control', so it is never anybody's turn"));
            }
        });
        if (library.clauses("action").stream().anyMatch(clause -> clause.head().arity() == 1)) {
            Span span = place("action").orElseThrow();
            Struct isRole = Keywords.atom(Keywords.ROLE, role);
            draft.add(
                    span,
                    Keywords.atom(Keywords.INPUT, role, action),
                    isRole,
                    views.ask(Struct.of("action", action), Set.of()));
            draft.add(span, Keywords.atom(Keywords.INPUT, role, IDLE), isRole);
        }
        // Only one role moves. Which of several in control does so changes neither the legal actions nor their effects.
        Struct inControl = views.ask(Struct.of("control", role), Set.of());
        List<Struct> conditions = new ArrayList<>();
        for (Library.Clause clause : library.clauses(Keywords.ROLE.name())) {
            if (clause.head().arity() == 1 && clause.head().term().isGround()) {
                Function<Variable, Term> named = unused -> clause.head().part(0).term();
                conditions.add(0, inControl.substitute(named));
                draft.add(clause.span(), moves.substitute(named), conditions.toArray(Struct[]::new));
                conditions.add(Struct.of("not", conditions.remove(0)));
            }
        }
    }

    private void addEnding() {
        place(Keywords.TERMINAL.name()).ifPresent(span -> {
            Struct terminal = Keywords.atom(Keywords.TERMINAL);
            Struct given = views.ask(terminal, Set.of());
            if (!given.equals(terminal)) {
                draft.add(span, terminal, given);
            }
        });
        place(Keywords.GOAL.name()).ifPresent(span -> {
            Struct isRole = Keywords.atom(Keywords.ROLE, role);
            Struct goal = Keywords.atom(Keywords.GOAL, role, draft.variable("score"));
            Struct given = views.ask(goal, Set.of(role));
            Struct scored = draft.helper("scored", List.of(role), goal);
            draft.add(span, goal, isRole, given);
            draft.add(span, scored, isRole, given);
            draft.add(span, Keywords.atom(Keywords.GOAL, role, Struct.of("0")), isRole, Struct.of("not", scored));
        });
    }

    /** The first clause of a name, or else the first that mentions it. */
    private Optional<Span> place(String name) {
        return library.clauses(name).stream()
                .map(Library.Clause::span)
                .findFirst()
                .or(() -> Optional.ofNullable(mentions.get(name)));
    }

    private void addEffects(Library.Handler handler) {
        Struct head = (Struct) handler.action().term();
        for (Library.Effect effect : Library.effects(handler)) {
            Expression change = effect.change();
            Branch start =
                    new Branch(List.of()).add(performs(head), handler.action().span());
            List<Branch> branches = views.conditions()
                    .all(effect.conditions(), start, change.term().variables());
            for (Branch branch : branches) {
                List<Formula> body = views.conditions().finish(branch);
                BiConsumer<Struct, List<Formula>> add = (result, conditions) ->
                        draft.add(Conditions.rule(result, change.span(), conditions, handler.span(), branches.size()));
                if (!change.applies("not")) {
                    addition((Struct) views.conditions().ground(change, branch), body, change.span(), add);
                } else if (branch.hasValue(change.term())) {
                    add.accept(
                            Struct.of(
                                    deleted.name(),
                                    branch.resolve(change.part(0).term())),
                            body);
                } else {
                    draft.report(
                            Check.UNSAFE_VARIABLE.warning(
                                    change.span(),
                                    "a variable here can be without a value, and Epilog then deletes nothing; add a condition that gives it one"));
                }
            }
        }
    }

    /** An effect is a sub-action if it matches a handler, and is otherwise added to the state. */
    private void addition(Struct effect, List<Formula> body, Span span, BiConsumer<Struct, List<Formula>> add) {
        if (handlerHeads(effect).anyMatch(head -> Unifier.overlap(head, effect))) {
            add.accept(performs(effect), body);
        }
        if (!isAlwaysHandled(effect)) {
            add.accept(Keywords.atom(Keywords.NEXT, effect), unlessHandled(effect, body, span));
        }
    }

    private List<Formula> unlessHandled(Struct effect, List<Formula> body, Span span) {
        if (handlerHeads(effect).noneMatch(head -> Unifier.overlap(head, effect))) {
            return body;
        }
        if (guarded.add(effect.signature())) {
            handlerHeads(effect)
                    .distinct()
                    .forEach(head -> draft.add(span, Struct.of(handled.name(), head), performs(head)));
        }
        Formula guard = new Formula.Not(new Formula.Sentence(Struct.of(handled.name(), effect), span), span);
        return Stream.concat(body.stream(), Stream.of(guard)).toList();
    }

    private Domain legalActions(Inference domains) {
        List<Literal.Atom> asked = place("legal").stream()
                .map(span -> new Literal.Atom(views.ask(Struct.of("legal", action), Set.of()), true, span))
                .toList();
        return domains.variables(asked).getOrDefault(action, new Domain());
    }

    private void warnOfIdleHandlers(Domain legal) {
        Map<String, List<Term>> effects = library.handlers().stream()
                .flatMap(handler -> Library.effects(handler).stream())
                .map(Library.Effect::change)
                .collect(Collectors.groupingBy(
                        Expression::name, Collectors.mapping(Expression::term, Collectors.toList())));
        for (Library.Handler handler : library.handlers()) {
            Struct head = (Struct) handler.action().term();
            if (!legal.isEmpty()
                    && !legal.has(head.signature())
                    && effects.getOrDefault(head.name(), List.of()).stream()
                            .noneMatch(effect -> Unifier.overlap(effect, head))) {
                draft.report(Check.MOVE_NEVER_LEGAL.warning(
                        handler.action().span(),
                        "this update rule never fires, since " + draft.spell(head)
                                + " is no legal action and no effect of another"));
            }
        }
    }

    /** Narrows the rule that adds an action to the state down to the kinds of action that may lack a handler. */
    private List<SourceRule> unhandled(Domain legal) {
        if (legal.isAnything()) {
            throw Untranslatable.limit(place("legal").orElseThrow(), "the legal actions nest too deeply to be listed");
        }
        List<SourceRule> rules = new ArrayList<>();
        for (Signature kind : legal.names()) {
            Struct any = kind.generalAtom().mapArgs(unused -> draft.variable("part"));
            Map<Variable, Domain> values = new HashMap<>();
            IntStream.range(0, kind.arity()).forEach(i -> values.put((Variable) any.arg(i), legal.argument(kind, i)));
            if (!isAlwaysHandled(any)
                    && !Inference.instances(any, values)
                            .terms(MAX_LISTED)
                            .filter(all -> all.stream().allMatch(this::isAlwaysHandled))
                            .isPresent()) {
                Span span = place(kind.name()).or(() -> place("legal")).orElseThrow();
                SourceRule narrow = SourceRule.generated(
                        span, Keywords.atom(Keywords.NEXT, any), Keywords.atom(Keywords.DOES, role, any), moves);
                rules.add(narrow.with(narrow.head(), unlessHandled(any, narrow.body(), span)));
            }
        }
        return rules;
    }

    private boolean isAlwaysHandled(Struct action) {
        return handlerHeads(action).anyMatch(head -> Unifier.subsumes(head, action));
    }

    private Stream<Struct> handlerHeads(Struct action) {
        return library.handlers(action.name()).stream()
                .map(handler -> (Struct) handler.action().term())
                .filter(head -> head.arity() == action.arity());
    }

    private Struct performs(Struct instance) {
        String name = performed.computeIfAbsent(instance.signature(), kind -> {
            String relation = draft.alias("do_" + kind.name(), kind.name());
            Struct any = kind.generalAtom().mapArgs(unused -> draft.variable("part"));
            draft.add(
                    library.handlers(kind.name()).get(0).span(),
                    new Struct(relation, any.args()),
                    Keywords.atom(Keywords.DOES, role, any),
                    moves);
            return relation;
        });
        return new Struct(name, instance.args());
    }
}
