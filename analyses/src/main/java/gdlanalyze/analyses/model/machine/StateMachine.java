package gdlanalyze.analyses.model.machine;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Plays a game. A state is the set of its fluents, and roles are numbered as in the file. It belongs to one thread. */
public interface StateMachine {
    int roles();

    Set<Struct> initialState();

    boolean isTerminal(Set<Struct> state);

    /** In the order of terms. */
    List<Struct> legalMoves(Set<Struct> state, int role);

    /** In the order of terms. */
    List<Struct> goals(Set<Struct> state, int role);

    /** The state after a joint move, in which each move must be legal. */
    Set<Struct> next(Set<Struct> state, List<Struct> jointMove);

    /** All that the rules say about a state. */
    default Position inspect(Set<Struct> state) {
        List<List<Struct>> legal = new ArrayList<>();
        List<List<Struct>> goals = new ArrayList<>();
        for (int role = 0; role < roles(); role++) {
            legal.add(legalMoves(state, role));
            goals.add(goals(state, role));
        }
        return new Position(TermOrder.sorted(state), isTerminal(state), legal, goals);
    }
}
