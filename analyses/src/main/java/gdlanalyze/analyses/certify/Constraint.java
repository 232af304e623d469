package gdlanalyze.analyses.certify;

import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.sat.Frame;
import gdlanalyze.analyses.sat.Sat;

/** A statement about one state, over literals of the circuit. */
public sealed interface Constraint {
    int[] literals();

    /** A literal of the solver that is true exactly if this holds in the frame. */
    int encode(Sat sat, Frame frame);

    /** A literal that is false only if the move from a frame in which this holds keeps it true. */
    default int mayBreak(Sat sat, Frame frame) {
        return Gates.not(encode(sat, frame.next()));
    }

    /** The lanes of one word in which this does not hold. */
    long violations(Lanes lanes, int word);

    default boolean holdsInAll(Lanes lanes) {
        for (int word = 0; word < Lanes.WORDS; word++) {
            if (violations(lanes, word) != 0) {
                return false;
            }
        }
        return true;
    }

    /** One of the literals is true, or more. */
    record AtLeastOne(int... literals) implements Constraint {
        @Override
        public int encode(Sat sat, Frame frame) {
            return sat.or(frame.literals(literals));
        }

        @Override
        public long violations(Lanes lanes, int word) {
            long any = 0;
            for (int literal : literals) {
                any |= lanes.get(literal, word);
            }
            return ~any;
        }
    }

    /** No two of the literals are true. */
    record AtMostOne(int... literals) implements Constraint {
        @Override
        public int encode(Sat sat, Frame frame) {
            return sat.atMostOne(frame.literals(literals));
        }

        @Override
        public long violations(Lanes lanes, int word) {
            long one = 0;
            long two = 0;
            for (int literal : literals) {
                two |= one & lanes.get(literal, word);
                one |= lanes.get(literal, word);
            }
            return two;
        }
    }

    /** A count is at most a bound. It is kept true by moves that do not raise the count. */
    record AtMost(Count count, int bound, int[] literals) implements Constraint {
        public AtMost(Count count, int bound) {
            this(count, bound, count.literals());
        }

        @Override
        public int encode(Sat sat, Frame frame) {
            return count.atMost(bound, sat, frame);
        }

        @Override
        public int mayBreak(Sat sat, Frame frame) {
            return count.change(sat, frame).mayRise();
        }

        @Override
        public long violations(Lanes lanes, int word) {
            int[] values = count.values(lanes, word);
            long over = 0;
            for (int lane = 0; lane < Long.SIZE; lane++) {
                over |= values[lane] > bound ? 1L << lane : 0;
            }
            return over;
        }
    }
}
