package gdlanalyze.analyses.play;

import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.lang.Struct;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What best play gives from one state. Lists by role have an entry for each role; that of {@code random} means nothing.
 *
 * @param exact whether each player's guarantee is known exactly
 * @param guaranteed what a role can force even if it must show its move first; a play that never ends, or sticks, scores 0
 * @param scores what each role gets, on average, if all play as {@code moves} says; empty if that is not known
 * @param line a best play from the state, as far as it is known
 */
public record Solution(
        boolean exact,
        Method method,
        List<Bounds> guaranteed,
        List<Double> scores,
        Optional<Outcome> outcome,
        List<MoveValue> moves,
        Play line,
        List<String> notes) {
    /** How it was found. */
    public enum Method {
        /** All states of a game with one player. */
        PLAN,
        /** All states, and the well-founded model of the win-move program on them. */
        WIN_MOVE,
        MINIMAX,
        MAX_N,
        /** All states, and an equilibrium of the simultaneous moves in each. */
        EQUILIBRIUM,
        GRUNDY,
        /** Alpha-beta search with iterative deepening. */
        ALPHA_BETA,
        /** Best-first search of a puzzle. */
        GREEDY
    }

    /** The fate of the first role in a game that is won or lost. */
    public enum Outcome {
        WON,
        LOST,
        DRAWN
    }

    /** A score is known to be from {@code least} to {@code most}. */
    public record Bounds(int least, int most) {
        static final Bounds UNKNOWN = new Bounds(0, Scores.BEST);

        public boolean saysNothing() {
            return equals(UNKNOWN);
        }

        public boolean isExact() {
            return least == most;
        }
    }

    /**
     * One legal move.
     *
     * @param guaranteed what the role can still force after it
     * @param probability how often the role should play it
     */
    public record MoveValue(int role, Struct move, Bounds guaranteed, double probability) {}

    /** Whether a move certainly leaves its role less than the role could force. */
    public boolean isBad(MoveValue move) {
        return move.guaranteed().most() < guaranteed.get(move.role()).least();
    }

    /** The move that a role should play most often, if it has any. */
    public Optional<Struct> bestMove(int role) {
        return moves.stream()
                .filter(move -> move.role() == role)
                .max(Comparator.comparingDouble(MoveValue::probability))
                .map(MoveValue::move);
    }

    Solution along(Play other) {
        return new Solution(exact, method, guaranteed, scores, outcome, moves, other, notes);
    }

    Solution noting(String note) {
        return new Solution(
                exact,
                method,
                guaranteed,
                scores,
                outcome,
                moves,
                line,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }
}
