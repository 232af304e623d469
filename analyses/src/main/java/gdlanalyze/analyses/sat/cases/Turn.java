package gdlanalyze.analyses.sat.cases;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The game in the states that have one value of the fluents that say whose turn it is. There, most roles have one move. */
final class Turn {
    private static final int MAX_TABLE_NODES = 200_000;
    private static final long NODES_PER_MOVE = 5000;

    /** True in those states. */
    final int when;

    /** Right only where {@link #when} is true. */
    final TimeFrame frame;

    final Circuit circuit;
    private final int number;
    private final int[][] options;
    private final IntHashSet going;
    private final IntIntHashMap roleOfVariable = new IntIntHashMap();
    private final Map<Integer, Optional<MoveTable>> tables = new HashMap<>();

    /** {@code values} maps the literal of each of those fluents to true or false. */
    Turn(int number, Circuit circuit, TimeFrame now, int when, IntIntHashMap values) {
        this.number = number;
        this.circuit = circuit;
        this.when = when;
        this.options = new int[circuit.roles()][0];
        IntIntHashMap inputs = new IntIntHashMap(values);
        this.frame = now.given(literal -> inputs.getOrDefault(literal, literal), this::deniesEveryMove);

        for (int role = 0; role < options.length; role++) {
            IntArrayList possible = new IntArrayList();
            // Legality reads no move, so the frame has not yet asked for one.
            for (int move = circuit.firstMove()[role]; move < circuit.firstMove()[role + 1]; move++) {
                if (legal(move) == Aig.FALSE) {
                    inputs.put(circuit.does(move), Aig.FALSE);
                } else {
                    possible.add(move);
                    roleOfVariable.put(Aig.node(now.literal(circuit.does(move))), role);
                }
            }
            options[role] = possible.toArray();
            if (possible.size() == 1) {
                inputs.put(circuit.does(possible.get(0)), Aig.TRUE);
            }
        }
        this.going = ImpliedLiterals.conjuncts(Aig.not(frame.literal(circuit.terminal())), frame.logic());
    }

    /** The moves of a role that may be legal. */
    int[] options(int role) {
        return options[role];
    }

    int legal(int move) {
        return frame.literal(circuit.legal()[move]);
    }

    /** True or false if play goes on only with that value of the literal, or if the sorted {@code known} have it. */
    int simplify(int literal, int[] known) {
        if (going.contains(literal) || Arrays.binarySearch(known, literal) >= 0) {
            return Aig.TRUE;
        }
        int not = Aig.not(literal);
        return going.contains(not) || Arrays.binarySearch(known, not) >= 0 ? Aig.FALSE : literal;
    }

    /** The move with no role's choice known. */
    CaseStep step() {
        return new CaseStep(this, new int[0], frame.next()::literal, literal -> true);
    }

    /** That the loose literal holds, and the roles for which {@code free} holds make one legal move each. */
    Branch branch(
            int[] moves,
            int loose,
            IntPredicate free,
            IntSupplier more,
            Function<IntPredicate, int[]> joint,
            Optional<Supplier<Branch>> sample,
            Supplier<List<Branch>> parts) {
        FormulaStore logic = frame.logic();
        IntSupplier legal = () -> logic.and(IntStream.concat(
                        IntStream.of(loose, more.getAsInt()),
                        IntStream.range(0, options.length).filter(free).map(frame::chooses))
                .toArray());
        return new Branch(
                new Branch.Place(number, moves),
                loose,
                legal,
                () -> logic.and(legal.getAsInt(), Aig.not(frame.literal(circuit.terminal()))),
                joint,
                sample,
                parts);
    }

    /** The joint move in a model. */
    int[] joint(IntPredicate model) {
        return IntStream.range(0, options.length)
                .map(role -> Arrays.stream(options[role])
                        .filter(move -> model.test(frame.literal(circuit.does(move))))
                        .findFirst()
                        .orElse(circuit.firstMove()[role]))
                .toArray();
    }

    /** The roles on whose choices an event depends, those with most such moves first. */
    List<Integer> movers(Event event) {
        int[] counts = new int[options.length];
        for (int node : frame.logic().cone(frame.next().literals(event.reads()))) {
            if (roleOfVariable.containsKey(node)) {
                counts[roleOfVariable.get(node)]++;
            }
        }
        return IntStream.range(0, counts.length)
                .filter(role -> counts[role] > 0 && options[role].length > 1)
                .boxed()
                .sorted(Comparator.comparingInt(role -> -counts[role]))
                .toList();
    }

    /** None if the role's moves change too much for a table to pay. */
    Optional<MoveTable> table(int role, Budget budget) {
        return tables.computeIfAbsent(role, unused -> {
                    int nodes = frame.logic().cone(frame.literals(circuit.next())).length;
                    return nodes > Math.min(MAX_TABLE_NODES, NODES_PER_MOVE * options[role].length)
                            ? Optional.empty()
                            : Optional.of(new MoveTable(this, role));
                })
                .filter(table -> table.fill(budget));
    }

    /** Whether the literals say of each move that a role may have that it is not made. */
    private boolean deniesEveryMove(int[] literals) {
        int denials = 0;
        for (int literal : literals) {
            denials += Aig.isNegated(literal) && roleOfVariable.containsKey(Aig.node(literal)) ? 1 : 0;
        }
        for (int role = 0; role < options.length && denials > 1; role++) {
            int own = role;
            if (options[role].length > 1
                    && denials >= options[role].length
                    && options[role].length
                            == Arrays.stream(literals)
                                    .distinct()
                                    .filter(literal -> Aig.isNegated(literal)
                                            && roleOfVariable.getOrDefault(Aig.node(literal), -1) == own)
                                    .count()) {
                return true;
            }
        }
        return false;
    }
}
