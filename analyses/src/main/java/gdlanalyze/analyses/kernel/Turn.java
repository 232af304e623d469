package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The states in which some fluents have given values and play goes on. There, most roles have one move. */
final class Turn {
    private static final int MAX_IMPLIED = 48;

    /** True in those states. */
    final int when;

    /** Right only in those states, for a legal joint move. */
    final Frame frame;

    /** For each role, the moves that may be legal. */
    final int[][] options;

    private final Formulas formulas;
    private final List<int[]> choices = new ArrayList<>();
    private final IntHashSet going = new IntHashSet();
    private final IntObjectHashMap<int[]> implied = new IntObjectHashMap<>();

    /** The {@code holding} literals are true in this turn. */
    Turn(Frame now, int[] holding) {
        Circuit circuit = now.circuit;
        IntIntHashMap fixed = new IntIntHashMap();
        Arrays.stream(holding).forEach(literal -> fixed.put(Aig.node(literal), Aig.TRUE ^ (literal & 1)));
        this.formulas = now.formulas;
        this.when = formulas.and(now.of(holding));
        Aig gates = circuit.gates();
        IntUnaryOperator open = node -> gates.arity(node) == 0 ? now.of(Aig.literal(node)) : gate(gates.operands(node));
        this.frame = new Frame(
                formulas, circuit, true, node -> fixed.containsKey(node) ? fixed.get(node) : open.applyAsInt(node));
        this.options = new int[circuit.roles()][];
        for (int role = 0; role < options.length; role++) {
            IntArrayList possible = new IntArrayList();
            for (int move = circuit.firstMove()[role]; move < circuit.firstMove()[role + 1]; move++) {
                if (frame.of(circuit.legal()[move]) == Aig.FALSE) {
                    fixed.put(Aig.node(circuit.does(move)), Aig.FALSE);
                } else {
                    possible.add(move);
                }
            }
            options[role] = possible.toArray();
            if (possible.size() == 1) {
                fixed.put(Aig.node(circuit.does(possible.get(0))), Aig.TRUE);
            } else {
                choices.add(Formulas.map(options[role], move -> now.of(circuit.does(move))));
            }
        }
        addConjuncts(Aig.not(frame.of(circuit.terminal())));
    }

    /** Replaces a literal by its value, where that follows from this formula or from play going on. */
    IntUnaryOperator knowing(int formula) {
        int[] known = implied(formula);
        IntPredicate holds = literal -> going.contains(literal) || Arrays.binarySearch(known, literal) >= 0;
        return literal -> holds.test(literal) ? Aig.TRUE : holds.test(Aig.not(literal)) ? Aig.FALSE : literal;
    }

    /** Each role makes some move, so a gate that denies all the moves of one is false. */
    private int gate(int[] operands) {
        int[] all = Aig.simplify(frame.of(operands));
        for (int[] moves : choices) {
            if (moves.length <= all.length
                    && Arrays.stream(moves).allMatch(move -> Arrays.binarySearch(all, Aig.not(move)) >= 0)) {
                return Aig.FALSE;
            }
        }
        return formulas.and(all);
    }

    private void addConjuncts(int literal) {
        if (literal > Aig.TRUE && going.add(literal) && !Aig.isNegated(literal)) {
            Arrays.stream(formulas.gates.operands(Aig.node(literal))).forEach(this::addConjuncts);
        }
    }

    /** Some literals that a formula implies, sorted: those of any part of a conjunction, and of all parts of a disjunction. */
    private int[] implied(int literal) {
        if (!implied.containsKey(literal)) {
            List<int[]> parts = Arrays.stream(formulas.gates.operands(Aig.node(literal)))
                    .mapToObj(operand -> implied(operand ^ (literal & 1)))
                    .toList();
            IntPredicate inAll = one -> parts.stream().allMatch(part -> Arrays.binarySearch(part, one) >= 0);
            IntStream found = Aig.isNegated(literal)
                    ? parts.stream().limit(1).flatMapToInt(Arrays::stream).filter(inAll)
                    : parts.stream().flatMapToInt(Arrays::stream);
            int[] all =
                    Aig.simplify(IntStream.concat(found, IntStream.of(literal)).toArray());
            int[] kept =
                    Formulas.filter(all, one -> all.length <= MAX_IMPLIED || formulas.gates.arity(Aig.node(one)) == 0);
            implied.put(literal, Arrays.copyOf(kept, Math.min(kept.length, MAX_IMPLIED)));
        }
        return implied.get(literal);
    }
}
