package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Answers conditions in one state as Epilog does: by SLD resolution, from left to right and without tabling. Each method
 * calls {@code then} for every solution, and stops as soon as that returns true.
 */
final class Resolution {
    // Stanford's interpreter runs out of stack at about this many conditions in one proof.
    private static final int MAX_DEPTH = 2500;
    private static final int STEP_WORK = 40;

    private final Library library;
    private final UnaryOperator<String> spelling;
    private final Budget budget;
    private final Map<String, List<Bindings.Value>> state = new HashMap<>();
    private final Bindings bindings = new Bindings();
    private int depth;

    Resolution(Library library, UnaryOperator<String> spelling, List<Struct> facts, Budget budget) {
        this.library = library;
        this.spelling = spelling;
        this.budget = budget;
        for (Struct fact : facts) {
            state.computeIfAbsent(fact.name(), unused -> new ArrayList<>()).add(Bindings.build(fact, Map.of()));
        }
    }

    boolean solve(List<Expression> goals, int from, Map<Variable, Bindings.Slot> slots, BooleanSupplier then) {
        return from == goals.size()
                ? then.getAsBoolean()
                : solve(goals.get(from), slots, () -> solve(goals, from + 1, slots, then));
    }

    boolean solve(Expression goal, Map<Variable, Bindings.Slot> slots, BooleanSupplier then) {
        budget.spend(5 * STEP_WORK);
        if (++depth > MAX_DEPTH) {
            throw new Stuck("Epilog's own evaluation recurses too deeply at '" + spelling.apply(goal.name())
                    + "' on line " + goal.span().line());
        }
        boolean stop = Builtins.isBuiltin(goal) ? builtin(goal, slots, then) : relation(goal, slots, then);
        depth--;
        return stop;
    }

    boolean unifying(Bindings.Value one, Bindings.Value other, BooleanSupplier then) {
        budget.spend(STEP_WORK);
        return bindings.unifying(one, other, then);
    }

    private boolean relation(Expression goal, Map<Variable, Bindings.Slot> slots, BooleanSupplier then) {
        Bindings.Value call = Bindings.build(goal.term(), slots);
        if (!library.isView(goal.name())) {
            for (Bindings.Value fact : state.getOrDefault(goal.name(), List.of())) {
                if (unifying(fact, call, then)) {
                    return true;
                }
            }
        }
        for (Library.Clause clause : library.clauses(goal.name())) {
            Map<Variable, Bindings.Slot> own = new HashMap<>();
            if (unifying(Bindings.build(clause.head().term(), own), call, () -> solve(clause.body(), 0, own, then))) {
                return true;
            }
        }
        return false;
    }

    private boolean builtin(Expression goal, Map<Variable, Bindings.Slot> slots, BooleanSupplier then) {
        IntFunction<Bindings.Value> arg = i -> Bindings.build(goal.part(i).term(), slots);
        Predicate<Optional<Struct>> gives = value ->
                value.isPresent() && unifying(arg.apply(goal.arity() - 1), Bindings.build(value.get(), slots), then);
        return switch (goal.name()) {
            case "true" -> then.getAsBoolean();
            case "false" -> false;
            case "and" -> solve(goal.parts(), 0, slots, then);
            case "or" -> goal.parts().stream().anyMatch(part -> solve(part, slots, then));
            case "not" -> !solve(goal.part(0), slots, () -> true) && then.getAsBoolean();
            case "exists" -> solve(goal.part(1), slots, () -> true) && then.getAsBoolean();
            case "same" -> unifying(arg.apply(0), arg.apply(1), then);
            case "distinct" -> !unifying(arg.apply(0), arg.apply(1), () -> true) && then.getAsBoolean();
            case "countofall" -> gives.test(Optional.of(count(goal, slots)));
            case "evaluate" -> gives.test(evaluate(goal.part(0), slots));
            case "mutex" ->
                operands(goal.parts(), slots)
                                .filter(all -> new HashSet<>(all).size() == all.size())
                                .isPresent()
                        && then.getAsBoolean();
            default -> {
                Calculation calculation = Calculation.withId(goal.name()).orElseThrow();
                Optional<Struct> value = operands(
                                goal.parts().subList(0, goal.arity() - (calculation.isTest() ? 0 : 1)), slots)
                        .flatMap(all -> calculate(calculation, all, goal));
                yield calculation.isTest() ? value.isPresent() && then.getAsBoolean() : gives.test(value);
            }
        };
    }

    private Struct count(Expression call, Map<Variable, Bindings.Slot> slots) {
        Set<Struct> found = new HashSet<>();
        solve(call.part(1), slots, () -> {
            found.add(ground(call.part(0), slots));
            return false;
        });
        return Struct.of(Integer.toString(found.size()));
    }

    private Optional<Struct> evaluate(Expression term, Map<Variable, Bindings.Slot> slots) {
        if (term.arity() == 0) {
            return Bindings.ground(Bindings.build(term.term(), slots));
        }
        if (term.applies("countofall")) {
            return Optional.of(count(term, slots));
        }
        List<Struct> args = new ArrayList<>();
        for (Expression part : term.parts()) {
            Optional<Struct> value = evaluate(part, slots);
            if (value.isEmpty()) {
                return value;
            }
            args.add(value.get());
        }
        Optional<Calculation> function = Builtins.function(term.term());
        return function.isPresent()
                ? calculate(function.get(), args, term)
                : Optional.of(new Struct(term.name(), List.copyOf(args)));
    }

    /** A built-in fails if one of its operands is a free variable. */
    private Optional<List<Struct>> operands(List<Expression> parts, Map<Variable, Bindings.Slot> slots) {
        return parts.stream()
                        .anyMatch(part -> Bindings.follow(Bindings.build(part.term(), slots)) instanceof Bindings.Slot)
                ? Optional.empty()
                : Optional.of(parts.stream().map(part -> ground(part, slots)).toList());
    }

    /** Empty if the call fails. A comparison that holds gives its first operand. */
    private Optional<Struct> calculate(Calculation calculation, List<Struct> operands, Expression call) {
        Struct sofar = operands.get(0);
        for (Struct operand : operands.subList(calculation.operands() - 1, operands.size())) {
            List<String> symbols = Stream.of(sofar, operand)
                    .limit(calculation.operands())
                    .map(term -> Calculation.text(term, spelling))
                    .toList();
            Calculation.Result result = calculation.apply(symbols);
            if (result instanceof Calculation.Result.Value value) {
                sofar = Struct.of(value.symbol());
            } else if (!(result instanceof Calculation.Result.Truth truth)) {
                throw new Stuck(
                        "'" + calculation.id() + "' on line " + call.span().line()
                                + " has no ordinary number as its result for " + String.join(" and ", symbols));
            } else if (!truth.holds()) {
                return Optional.empty();
            }
        }
        return Optional.of(sofar);
    }

    Struct ground(Expression term, Map<Variable, Bindings.Slot> slots) {
        return Bindings.ground(Bindings.build(term.term(), slots))
                .orElseThrow(() -> new Stuck("Epilog leaves a variable of '" + spelling.apply(term.name())
                        + "' on line " + term.span().line() + " without a value"));
    }
}
