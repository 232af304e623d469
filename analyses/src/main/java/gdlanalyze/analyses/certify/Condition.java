package gdlanalyze.analyses.certify;

import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;

/** That one of some literals of the circuit is true, or if not {@code positive}, that none is. */
public record Condition(int[] anyOf, boolean positive) {
    public static Condition of(int... anyOf) {
        return new Condition(anyOf, true);
    }

    public int encode(Sat sat, Frame frame) {
        return sat.or(frame.literals(anyOf)) ^ (positive ? 0 : 1);
    }

    /** True if the move from the frame makes this true. */
    public int rises(Sat sat, Frame frame) {
        return sat.and(Gates.not(encode(sat, frame)), encode(sat, frame.next()));
    }

    public long evaluate(Lanes lanes, int word) {
        long any = 0;
        for (int literal : anyOf) {
            any |= lanes.get(literal, word);
        }
        return positive ? any : ~any;
    }

    public Condition negated() {
        return new Condition(anyOf, !positive);
    }
}
