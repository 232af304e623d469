package gdlanalyze.analyses.sat.encoding;

import com.carrotsearch.hppc.IntHashSet;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One state of a game, and the moves made in it, as formulas. Gates are encoded when first asked for.
 *
 * <p>A small loop is unrolled to its least fixpoint. A large one may take any fixpoint, unless nothing starts it. That allows too much, which is
 * safe for a proof, and is one reason why every play found here is replayed.
 */
public final class TimeFrame {
    private static final int UNKNOWN = -1;
    private static final long MAX_UNROLLED = 5000;

    private final FormulaStore logic;
    private final Circuit circuit;
    private final Aig gates;
    private final IntUnaryOperator inputs;
    private final int[] encoded;
    private final int[] choices;
    private IntPredicate isCut = node -> false;
    private IntUnaryOperator known = literal -> literal;
    private IntConsumer onCut = node -> {};
    private Predicate<int[]> isImpossible = operands -> false;
    private @Nullable TimeFrame general;
    private @Nullable TimeFrame next;

    /** {@code inputs} is asked once for each fluent or move that is used. */
    private TimeFrame(FormulaStore logic, Circuit circuit, IntUnaryOperator inputs) {
        this.logic = logic;
        this.circuit = circuit;
        this.gates = circuit.gates();
        this.inputs = inputs;
        this.encoded = new int[gates.nodes()];
        this.choices = new int[circuit.roles()];
        Arrays.fill(encoded, UNKNOWN);
        Arrays.fill(choices, UNKNOWN);
        encoded[0] = Aig.FALSE;
    }

    private static TimeFrame of(FormulaStore logic, Circuit circuit, IntUnaryOperator fluents) {
        return new TimeFrame(
                logic, circuit, input -> input < circuit.fluents() ? fluents.applyAsInt(input) : logic.variable(false));
    }

    /** Any state at all. */
    public static TimeFrame any(FormulaStore logic, Circuit circuit) {
        return of(
                logic,
                circuit,
                fluent -> logic.variable(circuit.game().fluents().get(fluent).initial()));
    }

    /** Any state, in which the cut gates may have any value too. {@code free} hears of each such node or input that is used. */
    public static TimeFrame cut(FormulaStore logic, Circuit circuit, IntPredicate isCut, IntConsumer free) {
        TimeFrame frame = any(logic, circuit);
        frame.isCut = node -> circuit.gates().isLeaf(node) || isCut.test(node);
        frame.onCut = free;
        return frame;
    }

    public static TimeFrame at(FormulaStore logic, Circuit circuit, long[] state) {
        return of(logic, circuit, fluent -> Circuit.has(state, fluent) ? Aig.TRUE : Aig.FALSE);
    }

    public FormulaStore logic() {
        return logic;
    }

    /** The state after this one's moves. It follows by the rules only where {@link #stepping()} is true. */
    public TimeFrame next() {
        if (next == null) {
            next = of(logic, circuit, fluent -> literal(circuit.next()[fluent]));
        }
        return next;
    }

    /**
     * The next state, for a move that is known not to change the fluents whose literals are {@code kept}. The gates over
     * those are shared with this frame, so the solver need not find out that they are equal.
     */
    public TimeFrame nextKeeping(IntHashSet kept) {
        return of(
                logic,
                circuit,
                fluent ->
                        literal(kept.contains(circuit.holds(fluent)) ? circuit.holds(fluent) : circuit.next()[fluent]));
    }

    /**
     * This same state and moves, simplified for the case that some nodes have known values.
     *
     * @param known maps the circuit's literal of a node to true, to false or to itself
     * @param impossible says of some conjunctions that they are false in that case
     */
    public TimeFrame given(IntUnaryOperator known, Predicate<int[]> impossible) {
        TimeFrame special = new TimeFrame(logic, circuit, index -> literal(gates.input(index)));
        special.known = known;
        special.general = this;
        special.isImpossible = impossible;
        return special;
    }

    public TimeFrame after(int moves) {
        return moves == 0 ? this : next().after(moves - 1);
    }

    /** The move from this state to the next. */
    public Step step() {
        return new Step() {
            @Override
            public FormulaStore logic() {
                return logic;
            }

            @Override
            public int before(int literal) {
                return literal(literal);
            }

            @Override
            public int after(int literal) {
                return next().literal(literal);
            }

            @Override
            public boolean mayChange(int literal) {
                return true;
            }
        };
    }

    /** A literal that, if true, makes this state not terminal and gives each role exactly one move, a legal one. */
    public int stepping() {
        return logic.and(
                Aig.not(literal(circuit.terminal())),
                logic.and(IntStream.range(0, circuit.roles()).map(this::chooses).toArray()));
    }

    /** A literal that, if true, gives a role exactly one move, a legal one. A solver that has it allows two in no case. */
    public int chooses(int role) {
        if (choices[role] == UNKNOWN) {
            int[] moves = IntStream.range(circuit.firstMove()[role], circuit.firstMove()[role + 1])
                    .filter(move -> literal(circuit.does(move)) != Aig.FALSE)
                    .toArray();
            int[] made = literals(Arrays.stream(moves).map(circuit::does).toArray());
            if (Arrays.equals(made, new int[] {Aig.TRUE})) {
                choices[role] = literal(circuit.legal()[moves[0]]);
                return choices[role];
            }
            int on = logic.variable(false);
            List<int[]> clauses = new ArrayList<>();
            for (int i = 0; i < moves.length; i++) {
                clauses.add(new int[] {Aig.not(on), Aig.not(made[i]), literal(circuit.legal()[moves[i]])});
            }
            clauses.add(IntStream.concat(IntStream.of(Aig.not(on)), Arrays.stream(made))
                    .toArray());
            clauses.add(new int[] {logic.atMostOne(made)});
            logic.define(on, clauses, made);
            choices[role] = on;
        }
        return choices[role];
    }

    /** The {@link #stepping()} literals of this frame and those after it. */
    public int[] steps(int count) {
        return IntStream.range(0, count).map(step -> after(step).stepping()).toArray();
    }

    public int[] literals(int[] ofCircuit) {
        int[] literals = new int[ofCircuit.length];
        for (int i = 0; i < literals.length; i++) {
            literals[i] = literal(ofCircuit[i]);
        }
        return literals;
    }

    /** The formula for a literal of the circuit, in this state. */
    public int literal(int ofCircuit) {
        int node = Aig.node(ofCircuit);
        if (encoded[node] == UNKNOWN) {
            encode(node);
        }
        return encoded[node] ^ (ofCircuit & 1);
    }

    /** A literal that is true exactly if, of some fluents, just those in {@code state} hold. */
    public int matches(BitSet among, BitSet state) {
        return logic.and(among.stream()
                .map(fluent -> literal(circuit.holds(fluent)) ^ (state.get(fluent) ? 0 : 1))
                .toArray());
    }

    /** The packed state in a model. Only for a frame made by {@link #any}. */
    public long[] state(IntPredicate isTrue) {
        long[] state = new long[circuit.stateWords()];
        for (int fluent = 0; fluent < circuit.fluents(); fluent++) {
            state[fluent / 64] |= isTrue.test(literal(circuit.holds(fluent))) ? 1L << fluent : 0;
        }
        return state;
    }

    /** The joint moves in a model, from here on. It must step that many times. */
    public int[] moves(int count, IntPredicate isTrue) {
        return IntStream.range(0, count)
                .flatMap(step -> IntStream.range(0, circuit.moves())
                        .filter(move -> isTrue.test(after(step).literal(circuit.does(move)))))
                .toArray();
    }

    private void encode(int node) {
        if (known.applyAsInt(Aig.literal(node)) <= Aig.TRUE) {
            encoded[node] = known.applyAsInt(Aig.literal(node));
        } else if (isCut.test(node)) {
            encoded[node] = logic.variable(false);
            onCut.accept(node);
        } else if (gates.isLeaf(node)) {
            encoded[node] = inputs.applyAsInt(node - 1);
        } else if (gates.arity(node) > 0) {
            int[] operands = literals(gates.operands(node));
            encoded[node] = isImpossible.test(operands) ? Aig.FALSE : logic.and(operands);
        } else if (general != null) {
            // Two copies of a large loop could take different fixpoints.
            encoded[node] = general.literal(Aig.literal(node));
        } else if (gates.isFree(node)) {
            encoded[node] = logic.variable(false);
        } else {
            encode(gates.loopOf(node));
        }
    }

    private void encode(Aig.Loop loop) {
        int feedbacks = loop.sources().length;
        // Unrolling would forget the cut gates inside the loop, so a cut frame, in which every leaf is cut, does not.
        boolean free = (long) feedbacks * (loop.to() - loop.from()) > MAX_UNROLLED || isCut.test(0);
        int[] values = new int[feedbacks];
        // The least fixpoint needs at most one round for each feedback node, since a round that changes anything sets
        // one.
        for (int round = 0; round < (!free ? feedbacks : isCut.test(0) ? 0 : 1); round++) {
            System.arraycopy(values, 0, encoded, loop.from(), feedbacks);
            values = literals(loop.sources());
            Arrays.fill(encoded, loop.from(), loop.to(), UNKNOWN);
        }
        // If the first round derives nothing, the least fixpoint is empty.
        int founded = free && !isCut.test(0) ? logic.or(values) : Aig.TRUE;
        for (int i = 0; i < feedbacks; i++) {
            encoded[loop.from() + i] = free ? logic.variable(false) : values[i];
        }
        for (int i = 0; i < feedbacks; i++) {
            int value = encoded[loop.from() + i];
            int source = literal(loop.sources()[i]);
            if (value != source && value > Aig.TRUE) {
                List<int[]> clauses = new ArrayList<>(
                        List.of(new int[] {Aig.not(value), source}, new int[] {value, Aig.not(source)}));
                if (founded != Aig.TRUE) {
                    clauses.add(new int[] {Aig.not(value), founded});
                }
                logic.define(value, clauses);
            }
        }
    }
}
