package gdlanalyze.analyses.decompose;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.circuit.Schedule;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Proves that parts are independent, by comparing two copies of the circuit. Take any two states in which play goes on, and
 * which agree on a part and on the shared fluents. Then the same classes of moves must be legal in both, and joint moves of
 * the same classes must do the same to the part. No move may make a difference to the shared fluents.
 */
final class Independence {
    private static final int MAX_ORBIT = 100_000;

private Independence() {}

    /**
     * False if there is a counterexample, which need not be reachable. {@code clocks} are the fluents that read no move.
     *
     * @throws LimitReached if the budget ends first
     */
    static boolean holds(Split split, BitSet clocks, Budget budget) {
        Circuit circuit = split.circuit();
        Sat sat = new Sat(budget);
        Frame one = Frame.any(sat, circuit);
        Frame other = Frame.any(sat, circuit);
        sat.add(one.stepping());
        sat.add(other.stepping());
orbit(circuit, clocks).ifPresent(states -> sat.add(states.stream().mapToInt(state -> one.matches(clocks, state)).toArray()));
        IntUnaryOperator differs = literal -> xor(sat, one.literal(literal), other.literal(literal));
        Function<BitSet, int[]> now = fluents -> fluents.stream().map(circuit::holds).map(differs).toArray();
        Function<BitSet, int[]> next = fluents -> fluents.stream().map(f -> circuit.next()[f]).map(differs).toArray();
        sat.add(Gates.not(sat.or(now.apply(split.shared()))));
        if (sat.isSatisfiable(sat.or(next.apply(split.shared())))) {
            return false;
        }
        for (int part = 0; part < split.parts().size(); part++) {
            IntArrayList legal = new IntArrayList();
            IntArrayList made = new IntArrayList();
            for (int role = 0; role < circuit.roles(); role++) {
                split.movesByClass(part, role).forEach((kind, moves) -> {
                    if (kind != Split.IDLE) {
                        int[] allowed = moves.stream().mapToInt(move -> circuit.legal()[move]).toArray();
                        int[] does = moves.stream().mapToInt(circuit::does).toArray();
                        legal.add(xor(sat, sat.or(one.literals(allowed)), sat.or(other.literals(allowed))));
                        made.add(xor(sat, sat.or(one.literals(does)), sat.or(other.literals(does))));
                    }
                });
            }
            int same = Gates.not(sat.or(now.apply(split.parts().get(part))));
            if (sat.isSatisfiable(same, sat.or(legal.toArray()))
                    || sat.isSatisfiable(same, Gates.not(sat.or(made.toArray())), sat.or(next.apply(split.parts().get(part))))) {
                return false;
            }
        }
        return true;
    }

    /** Every value that the clocks take, unless those are many. They read only each other. */
    private static Optional<Set<BitSet>> orbit(Circuit circuit, BitSet clocks) {
        Lanes lanes = new Lanes(circuit);
        Schedule tick = Schedule.of(circuit.gates(), clocks.stream().map(f -> circuit.next()[f]).toArray());
        Set<BitSet> states = new LinkedHashSet<>();
        BitSet state = BitSet.valueOf(circuit.initialState());
        state.and(clocks);
        while (states.add(state)) {
            if ((long) states.size() * clocks.cardinality() > MAX_ORBIT) {
                return Optional.empty();
            }
            BitSet now = state;
            BitSet next = new BitSet();
            clocks.stream().forEach(f -> lanes.setFluent(f, 0, now.get(f) ? 1 : 0));
            lanes.run(tick);
            clocks.stream().filter(f -> lanes.isTrue(circuit.next()[f], 0)).forEach(next::set);
            state = next;
        }
        return Optional.of(states);
    }

private static int xor(Sat sat, int one, int other) {
        return sat.or(sat.and(one, Gates.not(other)), sat.and(Gates.not(one), other));
    }
}
