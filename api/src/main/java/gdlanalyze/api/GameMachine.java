package gdlanalyze.api;

import java.util.List;
import java.util.Set;

/** Plays a game. A state is the set of its fluents, and must be reachable. A machine belongs to one thread. */
public interface GameMachine {
    /** {@return the state in which play starts} */
    Set<String> initialState();

    /**
     * Says whether play has ended.
     *
     * @param state a reachable state
     * @return whether it is terminal
     */
    boolean isTerminal(Set<String> state);

    /**
     * Lists what a role may do.
     *
     * @param state a reachable state that is not terminal
     * @param role a role of the game
     * @return its legal moves
     */
    List<String> legalMoves(Set<String> state, String role);

    /**
     * Lists what a role scores.
     *
     * @param state a reachable state
     * @param role a role of the game
     * @return its goal values, of which a sound game gives one in each terminal state
     */
    List<String> goals(Set<String> state, String role);

    /**
     * Makes a joint move.
     *
     * @param state a reachable state that is not terminal
     * @param jointMove a legal move for each role, in their order
     * @return the next state
     * @throws IllegalArgumentException if a move is missing or not legal
     */
    Set<String> next(Set<String> state, List<String> jointMove);
}
