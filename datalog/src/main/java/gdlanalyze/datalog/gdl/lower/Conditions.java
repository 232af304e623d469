package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.FreshNames;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.epilog.Builtins;
import gdlanalyze.datalog.gdl.epilog.Expression;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Follows the conditions of an Epilog rule from left to right, knowing which variables have values, and writes down what
 * each then means in GDL. Throughout, {@code live} holds the variables that are still to be read afterwards.
 */
final class Conditions {
    private static final int MAX_BRANCHES = 2000;

    /** A condition, with those of its variables that have values. An update rule meets the same one for each effect. */
    private record Use(Span span, Term condition, List<Variable> inputs) {}

    private final Views views;
    private final Draft draft;
    private final Map<Use, Struct> helpers = new HashMap<>();

    Conditions(Views views, Draft draft) {
        this.views = views;
        this.draft = draft;
    }

    /** The ways in which all the goals can hold. {@code start} is used up. */
    List<Branch> all(List<Expression> goals, Branch start, Set<Variable> live) {
        List<Branch> branches = List.of(start);
        for (int i = 0; i < goals.size(); i++) {
            Expression goal = goals.get(i);
            Set<Variable> later = new HashSet<>(live);
            goals.subList(i + 1, goals.size()).forEach(next -> next.term().collectVariables(later));
            List<Branch> longer = new ArrayList<>();
            branches.forEach(branch -> longer.addAll(follow(goal, branch, later)));
            if (longer.size() > MAX_BRANCHES) {
                throw Untranslatable.limit(goal.span(), "the alternatives of this rule multiply out to too many cases");
            }
            branches = longer;
        }
        return branches;
    }

    /** The body of the rule that a branch stands for. */
    List<Formula> finish(Branch branch) {
        for (Branch.EarlyNegation negation : branch.tooEarly()) {
            String variable = draft.spell(negation.variable());
            draft.report(Check.LITERAL_ORDER.warning(
                    negation.span(),
                    "Epilog goes from left to right, and can reach this negation before " + variable
                            + " has a value; it then means \"for no " + variable
                            + " at all\". Put it after the condition that gives the value"));
        }
        return branch.conditions();
    }

    /** It counts as the author's own rule only if it is that rule's one branch, and holds no conditions of another. */
    static SourceRule rule(Struct head, Span headSpan, List<Formula> body, Span span, int branches) {
        SourceRule rule = new SourceRule(head, headSpan, body, span);
        boolean own = branches == 1 && rule.literals().stream().allMatch(literal -> span.contains(literal.span()));
        return own ? rule : new SourceRule(head, headSpan, body, span, true);
    }

    private List<Branch> follow(Expression goal, Branch branch, Set<Variable> live) {
        if (!Builtins.isBuiltin(goal)) {
            return views.call(goal, branch, live);
        }
        return switch (goal.name()) {
            case "true" -> List.of(branch);
            case "false" -> never(goal, branch);
            case "and" -> all(goal.parts(), branch, live);
            case "or" ->
                either(
                        goal,
                        branch,
                        goal.parts().stream()
                                .flatMap(part -> follow(part, branch.inner(), live).stream())
                                .toList(),
                        live);
            case "not" -> {
                branch.noteNegation(goal);
                yield List.of(branch.add(new Formula.Not(test(goal.part(0), branch), goal.span())));
            }
            case "exists" -> List.of(branch.add(test(goal.part(1), branch)));
            case "same" -> same(goal, goal.part(0).term(), goal.part(1).term(), branch);
            case "distinct", "mutex" -> differ(goal, branch);
            case "countofall" -> List.of(count(goal, goal.part(2).term(), branch));
            case "evaluate" -> evaluate(goal, branch);
            default -> calculate(goal, branch);
        };
    }

    /** Joins inner branches in one {@code or} if what follows cannot tell them apart. */
    List<Branch> either(Expression goal, Branch branch, List<Branch> ways, Set<Variable> live) {
        if (ways.isEmpty()) {
            return never(goal, branch);
        }
        Set<Variable> read = new HashSet<>();
        live.forEach(variable -> branch.resolve(variable).collectVariables(read));
        boolean alike = ways.size() > 1
                && ways.stream()
                        .allMatch(way -> branch.isKeptBy(way, read)
                                && read.stream()
                                        .allMatch(variable -> way.hasValue(variable)
                                                == ways.get(0).hasValue(variable)));
        if (!alike) {
            return ways.stream().map(branch::then).toList();
        }
        ways.forEach(this::finish);
        return List.of(branch.add(new Formula.Junction(
                false, ways.stream().map(way -> way.condition(goal.span())).toList(), goal.span())));
    }

    /** A goal that always fails stays in its rule as a relation with no facts, so that findings can name it. */
    List<Branch> never(Expression goal, Branch branch) {
        Term reading = branch.resolve(goal.term());
        return List.of(branch.add(draft.helper("never", List.copyOf(reading.variables()), reading), goal.span()));
    }

    /** Whether a goal has a solution, as a condition that binds nothing. */
    private Formula test(Expression goal, Branch branch) {
        Use use = new Use(goal.span(), branch.resolve(goal.term()), branch.inputsOf(goal.term()));
        Struct some = helpers.get(use);
        if (some == null) {
            List<Branch> ways = follow(goal, branch.inner(), Set.of());
            Formula only = ways.get(0).condition(goal.span());
            if (ways.size() == 1
                    && branch.isKeptBy(ways.get(0), Set.of())
                    && use.inputs().containsAll(only.asTerm().variables())) {
                return only;
            }
            some = draft.helper("some_" + FreshNames.subject(use.condition()), use.inputs(), use.condition());
            views.define(some, use.inputs(), ways, goal.span());
            helpers.put(use, some);
        }
        return new Formula.Sentence(some, goal.span());
    }

    private List<Branch> same(Expression goal, Term left, Term right, Branch branch) {
        Branch equal = branch.inner();
        if (!(branch.isFree(right) ? equal.unify(right, left, goal.span()) : equal.unify(left, right, goal.span()))) {
            return never(goal, branch);
        }
        return List.of(
                branch.hasValue(left) && branch.hasValue(right)
                        ? branch.add(Struct.of(Builtin.EQUAL.symbol(), left, right), goal.span())
                        : branch.then(equal));
    }

    private List<Branch> differ(Expression goal, Branch branch) {
        if (meetsFreeVariable(goal, goal.parts(), branch)) {
            return never(goal, branch);
        }
        if (goal.applies("distinct") && !branch.hasValue(goal.term())) {
            Formula same = test(Expression.of("same", goal.parts(), goal.span()), branch);
            return List.of(branch.add(new Formula.Not(same, goal.span())));
        }
        List<Term> terms =
                goal.parts().stream().map(part -> ground(part, branch)).toList();
        for (int i = 0; i < terms.size(); i++) {
            for (Term other : terms.subList(i + 1, terms.size())) {
                branch.add(new Formula.Distinct(terms.get(i), other, goal.span()));
            }
        }
        return List.of(branch);
    }

    private List<Branch> calculate(Expression goal, Branch branch) {
        Calculation calculation = Calculation.withId(goal.name()).orElseThrow();
        int count = goal.arity() - (calculation.isTest() ? 0 : 1);
        if (meetsFreeVariable(goal, goal.parts().subList(0, count), branch)) {
            return never(goal, branch);
        }
        apply(
                new Operation(calculation, Operation.Operands.ANY),
                goal.parts().subList(0, count).stream()
                        .map(part -> ground(part, branch))
                        .toList(),
                ((Struct) goal.term()).args().subList(count, goal.arity()),
                branch,
                goal.span());
        return List.of(branch);
    }

    /** Works more than two operands out from the left. {@code result} is empty for a test. */
    private void apply(Operation operation, List<Term> operands, List<Term> result, Branch branch, Span span) {
        List<Term> args = new ArrayList<>(operands);
        while (args.size() > 2) {
            Variable sofar = draft.variable("sofar");
            branch.add(Struct.of(operation.symbol(), args.remove(0), args.remove(0), sofar), span);
            args.add(0, sofar);
        }
        args.addAll(result);
        branch.add(new Struct(operation.symbol(), args), span);
    }

    private List<Branch> evaluate(Expression goal, Branch branch) {
        return meetsFreeVariable(goal, leaves(goal.part(0)).toList(), branch)
                ? never(goal, branch)
                : same(goal, value(goal.part(0), branch), goal.part(1).term(), branch);
    }

    private static Stream<Expression> leaves(Expression term) {
        return term.arity() == 0
                ? Stream.of(term)
                : term.applies("countofall")
                        ? Stream.empty()
                        : term.parts().stream().flatMap(Conditions::leaves);
    }

    private Term value(Expression term, Branch branch) {
        if (term.arity() == 0) {
            return ground(term, branch);
        }
        if (term.applies("countofall")) {
            Variable number = draft.variable("count");
            count(term, number, branch);
            return number;
        }
        List<Term> args = term.parts().stream().map(part -> value(part, branch)).toList();
        Optional<Calculation> function = Builtins.function(term.term());
        if (function.isEmpty()) {
            return new Struct(term.name(), args);
        }
        Variable result = draft.variable("value");
        Operation.Operands operands = function.get().isMath() ? Operation.Operands.NUMBERS : Operation.Operands.ANY;
        apply(new Operation(function.get(), operands), args, List.of(result), branch, term.span());
        return result;
    }

    /** One helper holds what is counted, and another, which {@link Counts} completes, the number. */
    private Branch count(Expression call, Term result, Branch branch) {
        Term template = call.part(0).term();
        Struct question =
                branch.resolve(Struct.of(call.name(), template, call.part(1).term()));
        Use use = new Use(call.span(), question, branch.inputsOf(question));
        Struct count = helpers.get(use);
        if (count == null) {
            List<Branch> ways = follow(call.part(1), branch.inner(), template.variables());
            Variable thing = draft.variable("thing");
            Variable number = draft.variable("count");
            ways.forEach(way -> way.unify(thing, ground(call.part(0), way), call.span()));
            String subject = FreshNames.subject(question.arg(1));
            Struct counted = draft.helper("counted_" + subject, with(use.inputs(), thing), question.arg(1));
            views.define(counted, use.inputs(), ways, call.span());
            count = draft.helper(
                    "count_" + subject,
                    with(use.inputs(), number),
                    new Struct(call.name(), with(question.args(), number)));
            Branch counting = new Branch(use.inputs())
                    .add(counted, call.span())
                    .add(Struct.of(Builtin.COUNT.symbol(), thing, number), call.span());
            views.define(count, use.inputs(), List.of(counting), call.span());
            helpers.put(use, count);
        }
        return branch.add(new Struct(count.name(), with(List.<Term>copyOf(use.inputs()), result)), call.span());
    }

    private static <T> List<T> with(List<T> first, T last) {
        return Stream.concat(first.stream(), Stream.of(last)).toList();
    }

    private boolean meetsFreeVariable(Expression goal, List<Expression> operands, Branch branch) {
        Optional<Expression> free = operands.stream()
                .filter(operand -> branch.isFree(operand.term()))
                .findFirst();
        free.ifPresent(operand -> draft.report(Check.LITERAL_ORDER.warning(
                goal.span(),
                "Epilog goes from left to right, and can reach '" + goal.name() + "' before "
                        + draft.spell(operand.term())
                        + " has a value; it then fails. Put it after the condition that gives the value")));
        return free.isPresent();
    }

    /** A term that must have a value here. */
    Term ground(Expression term, Branch branch) {
        for (Variable variable : term.term().variables()) {
            if (!branch.hasValue(variable)) {
                throw Untranslatable.syntax(
                        term.span(),
                        "Epilog can get here while " + draft.spell(variable)
                                + " has no value, which is not supported; add a condition that gives it one");
            }
        }
        return branch.resolve(term.term());
    }
}
