package gdlanalyze.analyses.sat;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One state of a game, and the moves made in it, inside a SAT solver. Gates are encoded when first asked for, so only the
 * cone of influence of a question is there.
 *
 * <p>A small loop is unrolled to its least fixpoint. A large one may take any fixpoint. That allows too much, which is
 * safe for a proof, and is one reason why every play found here is replayed.
 */
public final class Frame {
    private static final int UNKNOWN = -1;
    private static final long MAX_UNROLLED = 5000;

    private final Sat sat;
    private final Circuit circuit;
    private final Gates gates;
    private final IntUnaryOperator fluents;
    private final int[] encoded;
    private IntPredicate isCut = node -> false;
    private IntConsumer onCut = node -> {};
    private @Nullable Frame twin;
    private @Nullable Frame next;
    private int stepping = UNKNOWN;

    private Frame(Sat sat, Circuit circuit, IntUnaryOperator fluents) {
        this.sat = sat;
        this.circuit = circuit;
        this.gates = circuit.gates();
        this.fluents = fluents;
        this.encoded = new int[gates.nodes()];
        Arrays.fill(encoded, UNKNOWN);
        encoded[0] = Gates.FALSE;
    }

    /** Any state at all. */
    public static Frame any(Sat sat, Circuit circuit) {
        int[] variables =
                IntStream.generate(sat::newLiteral).limit(circuit.fluents()).toArray();
        return new Frame(sat, circuit, fluent -> variables[fluent]);
    }

    /** Any state, in which the cut gates may have any value too. {@code free} hears of each such node or input that is used. */
    public static Frame cut(Sat sat, Circuit circuit, IntPredicate isCut, IntConsumer free) {
        Frame frame = new Frame(sat, circuit, fluent -> sat.newLiteral());
        frame.isCut = node -> circuit.gates().isLeaf(node) || isCut.test(node);
        frame.onCut = free;
        return frame;
    }

    public static Frame initial(Sat sat, Circuit circuit) {
        return new Frame(
                sat, circuit, fluent -> circuit.game().fluents().get(fluent).initial() ? Gates.TRUE : Gates.FALSE);
    }

    /** The state after this one's moves. It follows by the rules only where {@link #stepping()} is true. */
    public Frame next() {
        if (next == null) {
            next = new Frame(sat, circuit, fluent -> literal(circuit.next()[fluent]));
        }
        return next;
    }

    /**
     * The next state, for a move that is known not to change the fluents whose literals are {@code kept}. The gates over
     * those are shared with this frame, so the solver need not find out that they are equal.
     */
    public Frame nextKeeping(IntHashSet kept) {
        Frame after = new Frame(
                sat,
                circuit,
                fluent ->
                        literal(kept.contains(circuit.holds(fluent)) ? circuit.holds(fluent) : circuit.next()[fluent]));
        after.twin = this;
        return after;
    }

    /** Any other state and moves that agree with these on some inputs. Gates that this frame already has over those are shared. */
    public Frame sharing(IntPredicate input) {
        Frame other = any(sat, circuit);
        other.twin = this;
        IntStream.range(0, circuit.fluents() + circuit.moves())
                .filter(input)
                .forEach(same -> other.encoded[1 + same] = literal(gates.input(same)));
        return other;
    }

    public Frame after(int moves) {
        return moves == 0 ? this : next().after(moves - 1);
    }

    /** A literal that, if true, makes this state not terminal and gives each role exactly one move, a legal one. */
    public int stepping() {
        if (stepping == UNKNOWN) {
            int on = sat.newLiteral();
            sat.add(Gates.not(on), Gates.not(literal(circuit.terminal())));
            for (int role = 0; role < circuit.roles(); role++) {
                int[] moves = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                        .toArray();
                int[] made = Arrays.stream(moves)
                        .map(move -> literal(circuit.does(move)))
                        .toArray();
                for (int i = 0; i < moves.length; i++) {
                    sat.add(Gates.not(on), Gates.not(made[i]), literal(circuit.legal()[moves[i]]));
                }
                sat.addChoice(on, made);
            }

            stepping = on;
        }
        return stepping;
    }

    /** The {@link #stepping()} literals of this frame and those after it. */
    public int[] steps(int count) {
        return IntStream.range(0, count).map(step -> after(step).stepping()).toArray();
    }

    public int[] literals(int[] ofCircuit) {
        return Arrays.stream(ofCircuit).map(this::literal).toArray();
    }

    /** The solver's literal for a literal of the circuit, in this state. */
    public int literal(int ofCircuit) {
        int node = Gates.node(ofCircuit);
        if (encoded[node] == UNKNOWN) {
            encode(node);
        }
        return encoded[node] ^ (ofCircuit & 1);
    }

    /** A literal that is true exactly if, of some fluents, just those in {@code state} hold. */
    public int matches(BitSet among, BitSet state) {
        return sat.and(among.stream()
                .map(fluent -> literal(circuit.holds(fluent)) ^ (state.get(fluent) ? 0 : 1))
                .toArray());
    }

    /** The packed state in the model just found. Only for a frame made by {@link #any}. */
    public long[] state() {
        long[] state = new long[circuit.stateWords()];
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            state[fluent / 64] |= sat.isTrue(fluents.applyAsInt(fluent)) ? 1L << fluent : 0;
        }
        return state;
    }

    /** The joint moves of the model just found, from here on. It must step that many times. */
    public int[] moves(int count) {
        return IntStream.range(0, count)
                .flatMap(step -> IntStream.range(0, circuit.moves())
                        .filter(move -> sat.isTrue(after(step).literal(circuit.does(move)))))
                .toArray();
    }

    private void encode(int node) {
        if (isCut.test(node)) {
            encoded[node] = sat.newLiteral();
            onCut.accept(node);
        } else if (gates.isLeaf(node)) {
            int input = node - 1;
            encoded[node] = input < circuit.fluents() ? fluents.applyAsInt(input) : sat.newLiteral();
        } else if (gates.isFeedback(node)) {
            encode(gates.loopOf(node));
        } else {
            int[] operands = literals(gates.operands(node));
            // Encoding an operand can encode its whole loop, this gate included.
            if (encoded[node] == UNKNOWN) {
                boolean shared = twin != null
                        && twin.encoded[node] != UNKNOWN
                        && Arrays.equals(operands, twin.literals(gates.operands(node)));
                encoded[node] = shared ? requireNonNull(twin).encoded[node] : sat.and(operands);
            }
        }
    }

    private void encode(Gates.Loop loop) {
        int feedbacks = loop.sources().length;
        // Unrolling would forget the cut gates inside the loop, so a cut frame, in which every leaf is cut, does not.
        if ((long) feedbacks * (loop.to() - loop.from()) > MAX_UNROLLED || isCut.test(0)) {
            for (int i = 0; i < feedbacks; i++) {
                encoded[loop.from() + i] = sat.newLiteral();
            }
        } else {
            // Each round that changes anything makes one more feedback node true.
            int[] values = new int[feedbacks];
            for (int round = 0; round < feedbacks; round++) {
                System.arraycopy(values, 0, encoded, loop.from(), feedbacks);
                values = literals(loop.sources());
                Arrays.fill(encoded, loop.from(), loop.to(), UNKNOWN);
            }
            System.arraycopy(values, 0, encoded, loop.from(), feedbacks);
        }
        for (int i = 0; i < feedbacks; i++) {
            int source = literal(loop.sources()[i]);
            sat.add(Gates.not(encoded[loop.from() + i]), source);
            sat.add(encoded[loop.from() + i], Gates.not(source));
        }
    }
}
