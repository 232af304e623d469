package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.gdl.epilog.Library;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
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
 * Turns the views of an Epilog file into relations. What a view answers may depend on which of its arguments are free, so
 * it gets a relation for each mode in which it is called. A pure view needs only one.
 */
final class Views {
    /** The keywords that mean the same in Epilog and in GDL. */
    static final Set<Signature> SHARED = Set.of(Keywords.ROLE, Keywords.BASE, Keywords.INIT, Keywords.TERMINAL);

    private static final int MAX_MODES = 40;

    /** A view in one mode. */
    private static final class Version {
        final List<SourceRule> rules = new ArrayList<>();
        Optional<String> name = Optional.empty();
        boolean finished;
        boolean leavesVariables;
    }

    private final Library library;
    private final Draft draft;
    private final PureViews pure;
    private final Conditions conditions;
    private final Map<Signature, Map<Mode, Version>> versions = new LinkedHashMap<>();
    private final Map<Signature, Mode> modes = new HashMap<>();
    private final Set<Signature> named = new HashSet<>();
    private final Set<Signature> inlined = new HashSet<>();
    private final Set<Signature> inlining = new HashSet<>();
    private final List<SourceRule> helpers = new ArrayList<>();

    Views(Library library, Draft draft) {
        this.library = library;
        this.draft = draft;
        this.pure = new PureViews(library);
        this.conditions = new Conditions(this, draft);
    }

    Conditions conditions() {
        return conditions;
    }

    /** For each relation that was made, how it is called. */
    Map<Signature, Mode> modes() {
        return modes;
    }

    /** The atom that answers a question of the game's manager, which needs ground answers. */
    Struct ask(Struct question, Set<Variable> given) {
        if (!library.isView(question.name())) {
            return Keywords.atom(Keywords.TRUE, question);
        }
        Mode mode = modeOf(question, new Branch(given));
        Version version = version(mode, Span.START);
        if (version.leavesVariables) {
            SourceRule rule = version.rules.get(version.rules.size() - 1);
            throw Untranslatable.syntax(
                    rule.headSpan(),
                    "Epilog gives the answer " + draft.spell(rule.head())
                            + " here with a variable left in it; add a condition that gives each variable a value");
        }
        return new Struct(nameOf(version, mode), question.args());
    }

    /** The ways in which a condition that is no built-in can hold. */
    List<Branch> call(Expression goal, Branch branch, Set<Variable> live) {
        Struct call = branch.resolve((Struct) goal.term());
        if (!library.isView(goal.name())) {
            return List.of(branch.add(Library.keywordOf(call).orElse(Keywords.atom(Keywords.TRUE, call)), goal.span()));
        }
        Mode mode = modeOf(call, branch);
        Version version = version(mode, goal.span());
        if (version.leavesVariables) {
            return inline(goal, branch, live);
        }
        return version.finished && version.rules.isEmpty() && !pure.contains(call.signature())
                ? conditions.never(goal, branch)
                : List.of(branch.add(new Struct(nameOf(version, mode), call.args()), goal.span()));
    }

    /** Defines a helper whose first arguments are the inputs, by a rule for each branch. */
    void define(Struct head, List<Variable> inputs, List<Branch> branches, Span span) {
        modes.put(head.signature(), Mode.of(head, inputs::contains));
        branches.forEach(
                branch -> helpers.add(SourceRule.generated(span, branch.resolve(head), conditions.finish(branch))));
    }

    /** The rules of all relations. A view that nothing calls is among them, so that it can be reported. */
    List<SourceRule> rules() {
        for (Library.Clause clause : library.clauses()) {
            Struct any = ((Struct) clause.head().term()).signature().generalAtom();
            if (!Builtins.isBuiltin(clause.head()) && !versions.containsKey(any.signature())) {
                Mode mode = modeOf(any, new Branch(any.variables()));
                nameOf(version(mode, clause.span()), mode);
            }
        }
        List<SourceRule> rules = new ArrayList<>();
        versions.forEach((view, ofView) -> {
            if (!pure.contains(view)) {
                draft.inContext.add(view);
            }
            // A finding about one of several versions would not be true of the author's rule.
            boolean partial = ofView.size() > 1 || inlined.contains(view);
            for (Version version : ofView.values()) {
                version.name.ifPresent(name -> version.rules.forEach(rule -> rules.add(new SourceRule(
                        new Struct(name, rule.head().args()),
                        rule.headSpan(),
                        rule.body(),
                        rule.span(),
                        partial || rule.generated()))));
            }
        });
        rules.addAll(helpers);
        return rules;
    }

    private Mode modeOf(Struct call, Branch branch) {
        return pure.contains(call.signature()) ? Mode.free(call.signature()) : Mode.of(call, branch::hasValue);
    }

    private Version version(Mode mode, Span caller) {
        Signature view = mode.pattern().signature();
        Map<Mode, Version> ofView = versions.computeIfAbsent(view, unused -> new LinkedHashMap<>());
        Version known = ofView.get(mode);
        if (known != null) {
            return known;
        }
        if (ofView.size() == MAX_MODES) {
            throw Untranslatable.limit(
                    caller,
                    "'" + draft.spell(view.name()) + "' is called with over " + MAX_MODES
                            + " patterns of free variables, which is not supported");
        }
        Version version = new Version();
        ofView.put(mode, version);
        for (Library.Clause clause : library.clauses(view.name())) {
            if (!version.leavesVariables) {
                addRules(version, mode, clause);
            }
        }
        version.finished = true;
        if (version.leavesVariables && version.name.isPresent()) {
            throw recursive(view, version.rules.get(version.rules.size() - 1).headSpan());
        }
        return version;
    }

    private void addRules(Version version, Mode mode, Library.Clause clause) {
        Map<Variable, Variable> fresh = new HashMap<>();
        boolean general = mode.pattern().args().stream().allMatch(Variable.class::isInstance);
        Function<Variable, Term> apart =
                variable -> general ? variable : fresh.computeIfAbsent(variable, unused -> draft.variable("part"));
        Struct head = (Struct) clause.head().term();
        Branch start = new Branch(mode.inputs().stream()
                .map(input -> (Variable) apart.apply(input))
                .toList());
        if (!start.unify(mode.pattern().substitute(apart), head, clause.head().span())) {
            return;
        }
        List<Branch> branches = conditions.all(clause.body(), start, head.variables());
        for (Branch branch : branches) {
            version.rules.add(Conditions.rule(
                    branch.resolve(head),
                    clause.head().span(),
                    conditions.finish(branch),
                    clause.span(),
                    branches.size()));
            if (!branch.hasValue(head)) {
                version.leavesVariables = true;
                return;
            }
        }
    }

    /** No relation can hold an answer with a free variable, so the view's conditions take the place of the call. */
    private List<Branch> inline(Expression goal, Branch branch, Set<Variable> live) {
        Signature view = ((Struct) goal.term()).signature();
        if (!inlining.add(view)) {
            throw recursive(view, goal.span());
        }
        inlined.add(view);
        Set<Variable> shared = goal.term().variables();
        shared.addAll(live);
        List<Branch> ways = new ArrayList<>();
        for (Library.Clause clause : library.clauses(goal.name())) {
            Map<Variable, Variable> fresh = new HashMap<>();
            Function<Variable, Term> apart = variable -> fresh.computeIfAbsent(
                    variable, unused -> new Variable(draft.alias(variable.name(), variable.name())));
            Branch inner = branch.inner();
            if (inner.unify(clause.head().term().substitute(apart), goal.term(), goal.span())) {
                ways.addAll(conditions.all(
                        clause.body().stream().map(part -> part.rename(apart)).toList(), inner, shared));
            }
        }
        inlining.remove(view);
        return conditions.either(goal, branch, ways, live);
    }

    private Untranslatable recursive(Signature view, Span span) {
        return Untranslatable.syntax(
                span,
                "'" + draft.spell(view.name())
                        + "' calls itself and can leave a variable without a value, which is not supported");
    }

    /** The first version keeps the author's name, unless GDL gives that another meaning. */
    private String nameOf(Version version, Mode mode) {
        if (version.name.isEmpty()) {
            Signature view = mode.pattern().signature();
            boolean keyword = Keywords.named(view.name()).isPresent();
            boolean keeps = keyword ? SHARED.contains(view) && mode.equals(Mode.free(view)) : named.add(view);
            String name = keeps ? view.name() : draft.alias(keyword ? "own_" + view.name() : view.name(), view.name());
            modes.put(new Signature(name, view.arity()), mode);
            version.name = Optional.of(name);
        }
        return version.name.get();
    }
}
