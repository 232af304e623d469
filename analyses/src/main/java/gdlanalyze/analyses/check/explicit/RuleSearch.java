package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Lists the reachable fluents of a small game by its rules alone. */
public final class RuleSearch {
    private RuleSearch() {}

    /**
     * Visits every reachable state.
     *
     * @throws gdlanalyze.datalog.budget.LimitReached if there are too many
     */
    public static Set<Struct> reachableFluents(RuleMachine machine, Budget budget) {
        machine.charge(budget);
        Deque<Set<Struct>> pending = new ArrayDeque<>(List.of(machine.initialState()));
        Set<Set<Struct>> seen = new HashSet<>(pending);
        Set<Struct> fluents = new HashSet<>();
        while (!pending.isEmpty()) {
            Set<Struct> state = pending.remove();
            fluents.addAll(state);
            if (!machine.isTerminal(state)) {
                List<List<Struct>> legal = IntStream.range(0, machine.roles())
                        .mapToObj(role -> machine.legalMoves(state, role))
                        .toList();
                forEachJointMove(legal, new ArrayList<>(), joint -> {
                    Set<Struct> next = machine.next(state, joint);
                    budget.spend(2000 + 1500L * next.size());
                    if (seen.add(next)) {
                        pending.add(next);
                    }
                });
            }
        }
        return fluents;
    }

    private static void forEachJointMove(List<List<Struct>> legal, List<Struct> chosen, Consumer<List<Struct>> action) {
        if (chosen.size() == legal.size()) {
            action.accept(chosen);
            return;
        }
        for (Struct move : legal.get(chosen.size())) {
            chosen.add(move);
            forEachJointMove(legal, chosen, action);
            chosen.remove(chosen.size() - 1);
        }
    }
}
