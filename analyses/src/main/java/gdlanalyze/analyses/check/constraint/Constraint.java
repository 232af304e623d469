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

    /** The number of the literals that are true leaves a remainder. One that is listed twice counts twice. */
    record Congruence(int[] literals, int modulus, int remainder) implements Constraint {
        /** With the remainder that the first lane has. */
        public static Congruence asIn(BitParallelEvaluator lanes, int[] literals, int modulus) {
            long count = Arrays.stream(literals)
                    .filter(literal -> lanes.isTrue(literal, 0))
                    .count();
            return new Congruence(literals, modulus, (int) (count % modulus));
        }

        @Override
        public int encode(TimeFrame frame) {
            int[] residue = zero();
            for (int literal : frame.literals(literals)) {
                residue = add(residue, literal, 1, frame.logic());
            }
            return residue[remainder];
        }

        @Override
        public int mayBreak(Step step) {
            int[] residue = zero();
            for (int literal : literals) {
                if (step.mayChange(literal)) {
                    residue = add(
                            add(residue, step.after(literal), 1, step.logic()),
                            step.before(literal),
                            modulus - 1,
                            step.logic());
                }
            }
            return Aig.not(residue[0]);
        }

        /** A residue is a formula for each remainder, of which just one is true. */
        private int[] zero() {
            return IntStream.range(0, modulus)
                    .map(r -> r == 0 ? Aig.TRUE : Aig.FALSE)
                    .toArray();
        }

        private int[] add(int[] residue, int condition, int amount, FormulaStore logic) {
            int[] sum = new int[modulus];
            for (int r = 1; r < modulus; r++) {
                sum[r] = logic.or(
                        logic.and(condition, residue[(r + modulus - amount) % modulus]),
                        logic.and(Aig.not(condition), residue[r]));
            }
            sum[0] = Aig.not(logic.or(Arrays.copyOfRange(sum, 1, modulus)));
            return sum;
        }

        @Override
        public long violations(BitParallelEvaluator lanes, int word) {
            long[] residue = new long[modulus];
            residue[0] = -1;
            for (int literal : literals) {
                long holds = lanes.get(literal, word);
                long carried = residue[modulus - 1];
                for (int r = 0; r < modulus; r++) {
                    long own = residue[r];
                    residue[r] = (own & ~holds) | (carried & holds);
                    carried = own;
                }
            }
            return ~residue[remainder];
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
