package gdlanalyze.analyses.check.constraint;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.sat.cases.Event;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Step;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A statement about one state, over literals of the circuit. */
public sealed interface Constraint {
    int[] literals();

    /** A literal that is true exactly if this holds in the frame. */
    int encode(TimeFrame frame);

    /** False only if the move keeps this true, provided that it was. */
    int mayBreak(Step step);

    default Event breaks() {
        return new Event(literals(), this::mayBreak);
    }

    /** The lanes of one word in which this does not hold. */
    long violations(BitParallelEvaluator lanes, int word);

    default boolean holdsInAll(BitParallelEvaluator lanes) {
        for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
            if (violations(lanes, word) != 0) {
                return false;
            }
        }
        return true;
    }

    /** One of the literals is true, or more. */
    record AtLeastOne(int... literals) implements Constraint {
        @Override
        public int encode(TimeFrame frame) {
            return frame.logic().or(frame.literals(literals));
        }

        @Override
        public int mayBreak(Step step) {
            FormulaStore logic = step.logic();
            return logic.and(logic.or(step.before(literals)), Aig.not(logic.or(step.after(literals))));
        }

        @Override
        public long violations(BitParallelEvaluator lanes, int word) {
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
        public int encode(TimeFrame frame) {
            return frame.logic().atMostOne(frame.literals(literals));
        }

        /** If one is known to hold, then any other that the move keeps is false. It takes one that rises to make two. */
        @Override
        public int mayBreak(Step step) {
            int[] before = step.before(literals);
            int[] after = step.after(literals);
            boolean held = Arrays.stream(before).anyMatch(literal -> literal == Aig.TRUE);
            boolean mayRise = false;
            for (int i = 0; i < after.length; i++) {
                boolean kept = after[i] == before[i];
                after[i] = held && kept && before[i] != Aig.TRUE ? Aig.FALSE : after[i];
                mayRise |= !kept && after[i] != Aig.FALSE;
            }
            int two = mayRise ? Aig.not(step.logic().atMostOne(after)) : Aig.FALSE;
            return two == Aig.FALSE ? two : step.logic().and(two, step.logic().atMostOne(before));
        }

        @Override
        public long violations(BitParallelEvaluator lanes, int word) {
            long one = 0;
            long two = 0;
            for (int literal : literals) {
                two |= one & lanes.get(literal, word);
                one |= lanes.get(literal, word);
            }
            return two;
        }
    }

    /** An even number of the literals is true. To say "odd", negate one of them. */
    record Even(int... literals) implements Constraint {
        @Override
        public int encode(TimeFrame frame) {
            return Aig.not(odd(frame.logic(), Arrays.stream(frame.literals(literals))));
        }

        @Override
        public int mayBreak(Step step) {
            FormulaStore logic = step.logic();
            return odd(
                    logic,
                    Arrays.stream(literals)
                            .filter(step::mayChange)
                            .map(literal -> Aig.not(logic.same(step.before(literal), step.after(literal)))));
        }

        private static int odd(FormulaStore logic, IntStream values) {
            return values.reduce(Aig.FALSE, (one, other) -> Aig.not(logic.same(one, other)));
        }

        @Override
        public long violations(BitParallelEvaluator lanes, int word) {
            long odd = 0;
            for (int literal : literals) {
                odd ^= lanes.get(literal, word);
            }
            return odd;
        }
    }

    /** A count is at most a bound. It is kept true by moves that do not raise the count. */
    record AtMost(Count count, int bound, int[] literals) implements Constraint {
        public AtMost {
            if (!Arrays.equals(literals, count.literals())) {
                throw new IllegalArgumentException("the literals must be those of the count");
            }
        }

        public AtMost(Count count, int bound) {
            this(count, bound, count.literals());
        }

        @Override
        public int encode(TimeFrame frame) {
            return count.atMost(bound, frame);
        }

        @Override
        public int mayBreak(Step step) {
            return count.mayRise(step);
        }

        @Override
        public long violations(BitParallelEvaluator lanes, int word) {
            int[] values = count.values(lanes, word);
            long over = 0;
            for (int lane = 0; lane < Long.SIZE; lane++) {
                over |= values[lane] > bound ? 1L << lane : 0;
            }
            return over;
        }
    }
}
