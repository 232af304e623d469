package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Unifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The relations of a game that are the same in every state, as far as they are small enough to list. */
final class Tables {
    private static final int MAX_ROWS = 6000;

    private final RuleMachine machine;
    private final Budget budget;
    private final Map<Signature, Optional<List<Struct>>> rows = new HashMap<>();

    Tables(RuleMachine machine, Budget budget) {
        this.machine = machine;
        this.budget = budget;
    }

    Optional<List<Struct>> rows(Signature relation) {
        Game game = machine.game();
        return rows.computeIfAbsent(relation, unused -> {
            machine.charge(Share.ONE_TABLE.of(budget));
            return !game.defines(relation) || game.isDynamic(relation)
                    ? Optional.empty()
                    : Attempt.of(() -> machine.in(Set.of())
                                                    .tuples(relation.generalAtom())
                                                    .size()
                                            > MAX_ROWS
                                    ? Optional.<List<Struct>>empty()
                                    : Optional.of(machine.in(Set.of()).answers(relation.generalAtom())))
                            .result()
                            .flatMap(listed -> listed);
        });
    }

    /** The first few rows that fit an atom, if its relation is listed. */
    Optional<List<Struct>> matches(Struct atom, int most) {
        return rows(atom.signature())
                .map(all -> all.stream()
                        .filter(row -> Unifier.mayOverlap(atom, row) && Unifier.subsumes(atom, row))
                        .limit(most)
                        .toList());
    }

    /** Whether the given arguments of a listed relation determine the others. */
    boolean isKey(Signature relation, int[] arguments) {
        return rows(relation)
                .filter(all -> all.stream()
                                .map(row -> Arrays.stream(arguments)
                                        .mapToObj(row::arg)
                                        .toList())
                                .distinct()
                                .count()
                        == all.size())
                .isPresent();
    }
}
