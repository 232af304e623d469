package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plays an Epilog game on its author's own rules, so that the translation to GDL can be checked. It shares only the reader
 * and the arithmetic with that translation. A state is a list, since Epilog takes the first answer of some questions.
 *
 * <p>Any method may throw {@link Stuck}, or {@link LimitReached} if the budget ends.
 */
public final class Interpreter {
    // Epilog drops the sub-actions that are nested deeper.
    private static final int MAX_EXPANSION = 100;
    private static final Variable ANSWER = new Variable("?answer");

    private final Library library;
    private final UnaryOperator<String> spelling;
    private final Budget budget;

    /** The sheet must be a valid game in Epilog. */
    public Interpreter(RuleSheet sheet, Budget budget) {
        this.library = new Library(sheet.forms());
        this.spelling = sheet::spell;
        this.budget = budget;
    }

    public List<Struct> initialState() {
        return answers(List.of(), Struct.of("init", ANSWER));
    }

    public List<Struct> inControl(List<Struct> state) {
        return answers(state, Struct.of("control", ANSWER));
    }

    public List<Struct> legalActions(List<Struct> state) {
        return answers(state, Struct.of("legal", ANSWER));
    }

    /** Every goal of the role, of which the first is its score. With none, that is 0. */
    public List<Struct> goals(List<Struct> state, Struct role) {
        List<Struct> goals = answers(state, Struct.of("goal", role, ANSWER));
        return goals.isEmpty() ? List.of(Struct.of("0")) : goals;
    }

    public boolean isTerminal(List<Struct> state) {
        return holds(state, Struct.of("terminal"));
    }

    public boolean holds(List<Struct> state, Struct atom) {
        return in(state).solve(Expression.of(atom, Span.START), new HashMap<>(), () -> true);
    }

    /** All update rules are judged in the old state, and an addition wins over a deletion. */
    public List<Struct> next(List<Struct> state, Struct action) {
        Set<Struct> added = new LinkedHashSet<>();
        Set<Struct> deleted = new HashSet<>();
        perform(action, 0, in(state), new Changes(added, deleted, new HashSet<>()));
        return Stream.concat(
                        state.stream().filter(fact -> !added.contains(fact) && !deleted.contains(fact)), added.stream())
                .toList();
    }

    /** What an action has led to so far. */
    private record Changes(Set<Struct> added, Set<Struct> deleted, Set<Struct> performed) {}

    private void perform(Struct action, int depth, Resolution old, Changes changes) {
        if (!changes.performed().add(action)) {
            return;
        }
        if (depth > MAX_EXPANSION) {
            throw new Stuck("Epilog gives up on sub-actions that nest over " + MAX_EXPANSION + " deep");
        }
        boolean handled = false;
        for (Library.Handler handler : library.handlers(action.name())) {
            Map<Variable, Bindings.Slot> slots = new HashMap<>();
            handled |=
                    old.unifying(Bindings.build(handler.action().term(), slots), Bindings.build(action, slots), () -> {
                        update(handler.updates(), slots, depth + 1, old, changes);
                        return true;
                    });
        }
        if (!handled) {
            changes.added().add(action);
        }
    }

    private void update(
            Expression updates, Map<Variable, Bindings.Slot> slots, int depth, Resolution old, Changes changes) {
        if (updates.applies("and")) {
            updates.parts().forEach(part -> update(part, slots, depth, old, changes));
        } else if (updates.applies(Expression.TRANSITION)) {
            old.solve(updates.part(0), slots, () -> {
                update(updates.part(1), slots, depth, old, changes);
                return false;
            });
        } else if (updates.applies("not")) {
            // A deletion is compared letter for letter, so one with a free variable deletes nothing.
            Bindings.ground(Bindings.build(updates.part(0).term(), slots)).ifPresent(changes.deleted()::add);
        } else {
            perform(old.ground(updates, slots), depth, old, changes);
        }
    }

    private List<Struct> answers(List<Struct> state, Struct question) {
        Resolution resolution = in(state);
        Map<Variable, Bindings.Slot> slots = new HashMap<>();
        Expression goal = Expression.of(question, Span.START);
        Set<Struct> found = new LinkedHashSet<>();
        resolution.solve(goal, slots, () -> {
            found.add((Struct) resolution.ground(goal, slots).arg(question.arity() - 1));
            return false;
        });
        return List.copyOf(found);
    }

    private Resolution in(List<Struct> state) {
        return new Resolution(library, spelling, state, budget);
    }
}
