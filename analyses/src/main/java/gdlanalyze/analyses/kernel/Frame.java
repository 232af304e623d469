package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** The formula for each literal of the circuit, in one state and the moves made there. */
final class Frame {
    static final int OPEN = -1;
    private static final long MAX_UNROLLED = 5000;

    final Formulas formulas;
    final Circuit circuit;
    private final Aig gates;
    private final IntUnaryOperator given;
    // Whether a small recursive definition is unrolled, which gives exactly its least fixpoint.
    private final boolean unrolls;
    // The formula of each node, plus one.
    private final int[] encoded;
    private final IntIntHashMap founded = new IntIntHashMap();

    /** {@code given} maps a node to its formula, or to {@link #OPEN}: then an input is a variable, and a gate is encoded. */
    Frame(Formulas formulas, Circuit circuit, boolean unrolls, IntUnaryOperator given) {
        this.formulas = formulas;
        this.circuit = circuit;
        this.gates = circuit.gates();
        this.given = given;
        this.unrolls = unrolls;
        this.encoded = new int[gates.nodes()];
        encoded[0] = Aig.FALSE + 1;
    }

    /** Another state, given the formula for each fluent. */
    Frame with(IntUnaryOperator fluents) {
        return new Frame(
                formulas, circuit, true, node -> node <= circuit.fluents() ? fluents.applyAsInt(node - 1) : OPEN);
    }

    int next(int fluent) {
        return of(circuit.next()[fluent]);
    }

    int[] of(int[] literals) {
        return Formulas.map(literals, this::of);
    }

    int of(int literal) {
        int node = Aig.node(literal);
        if (encoded[node] == 0) {
            int formula = given.applyAsInt(node);
            encoded[node] = 1 + (formula == OPEN ? encode(node) : formula);
        }
        return (encoded[node] - 1) ^ (literal & 1);
    }

    /** Play goes on, and each role makes one legal move. */
    int plays() {
        return formulas.and(
                Aig.not(of(circuit.terminal())), formulas.and(Formulas.each(circuit.roles(), this::chooses)));
    }

    int chooses(int role) {
        int first = circuit.firstMove()[role];
        int[] made = Formulas.each(circuit.firstMove()[role + 1] - first, i -> of(circuit.does(first + i)));
        IntUnaryOperator legal = i -> formulas.or(Aig.not(made[i]), of(circuit.legal()[first + i]));
        int allLegal = formulas.and(Formulas.each(made.length, legal));
        int chooses = formulas.and(allLegal, formulas.or(made), formulas.atMostOne(made));
        formulas.choices.put(Aig.node(chooses), Formulas.filter(made, move -> move > Aig.TRUE));
        formulas.exclusions.addMoves(made);
        return chooses;
    }

    private int encode(int node) {
        if (!gates.isFeedback(node)) {
            return gates.arity(node) == 0 ? formulas.gates.free() : formulas.and(of(gates.operands(node)));
        }
        Aig.Loop loop = gates.loopOf(node);
        if (unrolls && (long) loop.sources().length * (loop.to() - loop.from()) <= MAX_UNROLLED) {
            // A round that changes anything sets one more feedback node, so as many rounds as those are enough.
            int[] values = iterate(loop, loop.sources().length);
            System.arraycopy(Formulas.map(values, value -> value + 1), 0, encoded, loop.from(), values.length);
            return values[node - loop.from()];
        }
        // Any fixpoint is allowed, and the least is one of them. It is empty if the first round derives nothing.
        int value = formulas.gates.free();
        formulas.definitions.put(
                Aig.node(value),
                () -> formulas.and(
                        Aig.not(formulas.gates.xor(value, of(gates.source(node)))),
                        formulas.or(Aig.not(value), unrolls ? founded(loop) : Aig.TRUE)));
        return value;
    }

    private int founded(Aig.Loop loop) {
        if (!founded.containsKey(loop.from())) {
            founded.put(loop.from(), formulas.or(iterate(loop, 1)));
        }
        return founded.get(loop.from());
    }

    /** The feedback nodes after some rounds, from all false. */
    private int[] iterate(Aig.Loop loop, int rounds) {
        int feedbacks = loop.sources().length;
        int[] values = new int[loop.to() - loop.from()];
        IntUnaryOperator value = literal ->
                Aig.node(literal) < loop.from() ? of(literal) : values[Aig.node(literal) - loop.from()] ^ (literal & 1);
        for (int round = 0; round < rounds; round++) {
            for (int i = feedbacks; i < values.length; i++) {
                values[i] = formulas.and(Formulas.map(gates.operands(loop.from() + i), value));
            }
            System.arraycopy(Formulas.map(loop.sources(), value), 0, values, 0, feedbacks);
        }
        return Arrays.copyOf(values, feedbacks);
    }
}
