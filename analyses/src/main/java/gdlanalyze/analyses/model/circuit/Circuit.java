package gdlanalyze.analyses.model.circuit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A ground game as gates. The inputs are its fluents and then its moves, and both are numbered as in the ground game.
 * The gates for {@code next} are right only when each role makes exactly one move.
 *
 * @param firstMove the first move of each role, and then the number of moves
 * @param next a literal for each fluent
 * @param legal a literal for each move
 * @param goals a literal for each goal of the ground game
 * @param atoms a literal for each atom of the ground game
 */
public record Circuit(
        GroundGame game, Aig gates, int[] firstMove, int[] next, int[] legal, int[] goals, int terminal, int[] atoms) {
    /** The same game with gates of its own, to which those of a question may be added. This circuit stays as it is. */
    public Circuit overlay() {
        return new Circuit(game, gates.overlay(), firstMove, next, legal, goals, terminal, atoms);
    }

    /** How many nodes mean the same in both circuits: none, unless they are overlays on one. */
    public int sharedNodes(Circuit other) {
        return Arrays.equals(next, other.next) && Arrays.equals(legal, other.legal) && terminal == other.terminal
                ? gates.sharedNodes(other.gates)
                : 0;
    }

    public int roles() {
        return game.roles();
    }

    public int fluents() {
        return next.length;
    }

    public int moves() {
        return legal.length;
    }

    /** The literal that says that a fluent holds. */
    public int holds(int fluent) {
        return gates.input(fluent);
    }

    /** The literal that says that a move is made. */
    public int does(int move) {
        return gates.input(fluents() + move);
    }

    /** The length of a packed state, which has one bit for each fluent. */
    public int stateWords() {
        return Math.max(1, (fluents() + 63) / 64);
    }

    public long[] initialState() {
        long[] state = new long[stateWords()];
        for (int fluent = 0; fluent < fluents(); fluent++) {
            state[fluent / 64] |= game.fluents().get(fluent).initial() ? 1L << fluent : 0;
        }
        return state;
    }

    public int[] legalOf(int role) {
        return Arrays.copyOfRange(legal, firstMove[role], firstMove[role + 1]);
    }

    /** The numbers of the goals that a role may get. */
    public int[] goalsOf(int role) {
        return IntStream.range(0, goals.length)
                .filter(goal -> game.goals().get(goal).role() == role)
                .toArray();
    }

    /** The literals that depend on the state alone: {@code terminal}, {@code legal} and, after them, {@code more}. */
    public int[] stateOutputs(int... more) {
        IntArrayList roots = IntArrayList.from(terminal);
        roots.add(legal);
        roots.add(more);
        return roots.toArray();
    }

    public int roleOf(int move) {
        return game.moves().get(move).role();
    }

    public static boolean has(long[] state, int fluent) {
        return (state[fluent / 64] >>> fluent & 1) != 0;
    }

    /** A state of the rules, packed. */
    public long[] pack(Set<Struct> fluents) {
        long[] state = new long[stateWords()];
        for (int fluent = 0; fluent < fluents(); fluent++) {
            state[fluent / 64] |= fluents.contains(game.fluents().get(fluent).term()) ? 1L << fluent : 0;
        }
        return state;
    }

    /** The fluents that the literals read. */
    public BitSet support(int... literals) {
        return gates.cone(literals).get(1, 1 + fluents());
    }

    /** The cone of influence: the fluents on which the literals depend, now or after any number of given moves. */
    public BitSet influences(int... literals) {
        BitSet found = support(literals);
        for (BitSet fresh = (BitSet) found.clone(); !fresh.isEmpty(); found.or(fresh)) {
            fresh = support(fresh.stream().map(fluent -> next[fluent]).toArray());
            fresh.andNot(found);
        }
        return found;
    }

    /** The same plays and scores with fewer states: a fluent on which no move, ending or goal depends is false after a move. */
    public Circuit withoutIrrelevantFluents() {
        BitSet relevant = influences(stateOutputs(goals));
        int[] kept = new int[next.length];
        Arrays.setAll(kept, fluent -> relevant.get(fluent) ? next[fluent] : Aig.FALSE);
        return new Circuit(game, gates, firstMove, kept, legal, goals, terminal, atoms);
    }

    /** The number of a move that the role may make. */
    public int moveNumber(int role, Struct move) {
        List<GroundGame.Move> own = game.moves().subList(firstMove[role], firstMove[role + 1]);
        int index = Collections.binarySearch(
                own, new GroundGame.Move(role, move, 0), (a, b) -> TermOrder.compare(a.term(), b.term()));
        if (index < 0) {
            throw new IllegalPlay(move + " is never legal");
        }
        return firstMove[role] + index;
    }

    /** The inverse of {@link #play}. */
    public int[] moveNumbers(Play play) {
        int[] moves = new int[play.length() * roles()];
        Arrays.setAll(
                moves,
                at -> moveNumber(at % roles(), play.moves().get(at / roles()).get(at % roles())));
        return moves;
    }

    /** The play whose joint moves stand one after another in {@code moves}. */
    public Play play(int[] moves, OptionalInt loopStart) {
        List<List<Struct>> joints = new ArrayList<>();
        for (int at = 0; at < moves.length; at += roles()) {
            joints.add(Arrays.stream(moves, at, at + roles())
                    .mapToObj(move -> game.moves().get(move).term())
                    .toList());
        }
        return new Play(joints, loopStart);
    }
}
