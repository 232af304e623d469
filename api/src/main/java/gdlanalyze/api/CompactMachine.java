package gdlanalyze.api;

import gdlanalyze.analyses.check.explicit.PlayoutBatch;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Plays a game with numbers for its roles and moves. States must be reachable.
 *
 * <p>A machine belongs to one thread at a time. Make one for each thread with {@link PreparedGame#newMachine}: they take each other's
 * states and moves. On a circuit, {@link #playOut} runs 256 plays at once, and is far faster than stepping through them.
 */
public final class CompactMachine {
    private final PackedGame game;
    private final PackedMachine machine;
    // The last state that was asked about or made, since the next question is mostly about the same one.
    private @Nullable Node last;

    CompactMachine(PackedGame game, long seed) {
        this.game = game;
        this.machine = game.newMachine(seed);
    }

    /** {@return the state in which play starts} */
    public CompactState initialState() {
        return keep(machine.start(Budget.unlimited()));
    }

    /**
     * Says whether play has ended.
     *
     * @param state a reachable state
     * @return whether it is terminal
     */
    public boolean isTerminal(CompactState state) {
        return inspect(state).terminal();
    }

    /**
     * Lists what a role may do.
     *
     * @param state a reachable state
     * @param role the position of a role in {@link PreparedGame#roles}
     * @return the numbers of its legal moves, in a new array; none in a terminal state
     */
    public int[] legalMoves(CompactState state, int role) {
        return inspect(state).legal()[Objects.checkIndex(role, game.roles())].clone();
    }

    /**
     * Gives a role's score.
     *
     * @param state a reachable state
     * @param role the position of a role
     * @return its goal; empty unless the state is terminal and the role has one goal there, from 0 to 100
     */
    public OptionalInt score(CompactState state, int role) {
        Node node = inspect(state);
        int score = node.terminal() ? node.scores()[Objects.checkIndex(role, game.roles())] : Node.UNCLEAR;
        return score == Node.UNCLEAR ? OptionalInt.empty() : OptionalInt.of(score);
    }

    /**
     * Makes a joint move.
     *
     * @param state a reachable state that is not terminal
     * @param jointMove a legal move for each role, in their order
     * @return the next state
     * @throws IllegalArgumentException if a move is missing or not legal
     */
    public CompactState next(CompactState state, int... jointMove) {
        Node node = inspect(state);
        if (jointMove.length != game.roles()) {
            throw new IllegalArgumentException("expected " + game.roles() + " moves, but got " + jointMove.length);
        }
        for (int role = 0; role < jointMove.length; role++) {
            int move = jointMove[role];
            if (Arrays.stream(node.legal()[role]).noneMatch(legal -> legal == move)) {
                throw new IllegalArgumentException("move " + move + " is not legal for "
                        + game.game().roles().get(role) + " here");
            }
        }
        return keep(machine.next(node.state(), jointMove.clone(), Budget.unlimited()));
    }

    /**
     * Plays at random from each of some states, until play stops or has made 20,000 moves.
     *
     * @param starts reachable states. For many plays from one, give {@code Collections.nCopies(count, state)}
     * @return how each play ended, in the same order
     */
    public Playouts playOut(List<CompactState> starts) {
        return playOut(starts, PlayoutBatch.MAX_LENGTH);
    }

    /**
     * Plays at random from each of some states, for a limited number of moves.
     *
     * @param starts reachable states
     * @param maxLength the most joint moves of one play
     * @return how each play ended, in the same order
     */
    public Playouts playOut(List<CompactState> starts, int maxLength) {
        if (maxLength < 0) {
            throw new IllegalArgumentException("the length of a play cannot be negative");
        }
        List<long[]> words = starts.stream().map(state -> state.words(game)).toList();
        return new Playouts(machine.playOut(words, machine.uniform(), maxLength, Budget.unlimited()));
    }

    private Node inspect(CompactState state) {
        long[] words = state.words(game);
        if (last == null || !Arrays.equals(last.state(), words)) {
            last = machine.inspect(words, Budget.unlimited());
        }
        return last;
    }

    private CompactState keep(Node node) {
        last = node;
        return new CompactState(game, node.state());
    }
}
