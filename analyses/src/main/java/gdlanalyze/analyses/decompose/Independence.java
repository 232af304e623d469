package gdlanalyze.analyses.decompose;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;
import gdlanalyze.datalog.budget.Budget;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Proves that parts are independent, by comparing two copies of the circuit. Take any two states in which play goes on, and
 * which agree on a part and on the shared fluents. Then the same classes of moves must be legal in both, and joint moves of
 * the same classes must do the same to the part. No move may make a difference to the shared fluents.
 */
final class Independence {
    private Independence() {}

    /**
     * False if there is a counterexample, which need not be reachable.
     *
     * @throws LimitReached if the budget ends first
     */
    static boolean holds(Split split, Budget budget) {
        Circuit circuit = split.circuit();
        Sat sat = new Sat(budget);
        Frame one = Frame.any(sat, circuit);
        Frame other = Frame.any(sat, circuit);
        sat.add(one.stepping());
        sat.add(other.stepping());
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

    private static int xor(Sat sat, int one, int other) {
        return sat.or(sat.and(one, Gates.not(other)), sat.and(Gates.not(one), other));
    }
}
