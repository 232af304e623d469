package gdlanalyze.analyses.check.constraint;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.sat.encoding.FormulaStore;
import gdlanalyze.analyses.sat.encoding.Step;
import gdlanalyze.analyses.sat.encoding.TimeFrame;
import gdlanalyze.analyses.sat.encoding.Unary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** A part of a {@link Count}: a number that is how many of its conditions hold. Formulas for numbers are {@link Unary}. */
public sealed interface Addend {
    /** What a move adds and what it takes away. Both may be too large by the same amount. */
    record Change(int[] up, int[] down) {}

    List<Condition> conditions();

    int size();

    /** Its value in each lane of one word. */
    default int[] values(BitParallelEvaluator lanes, int word) {
        return new Count(List.of(this), 0).values(lanes, word);
    }

    int[] literals();

    /** Its size less itself. */
    Addend negated();

    /** For each condition, the lanes of one word in which it holds. */
    long[] evaluate(BitParallelEvaluator lanes, int word);

    int[] encode(TimeFrame frame, int most);

    Change change(Step step, int most);

    /** Conditions that have nothing to do with each other, such as one for each cell. */
    record Tally(List<Condition> conditions) implements Addend {
        @Override
        public int size() {
            return conditions.size();
        }

        @Override
        public int[] literals() {
            return Condition.literals(conditions);
        }

        @Override
        public Tally negated() {
            return new Tally(conditions.stream().map(Condition::negated).toList());
        }

        @Override
        public long[] evaluate(BitParallelEvaluator lanes, int word) {
            long[] values = new long[conditions.size()];
            Arrays.setAll(values, i -> conditions.get(i).evaluate(lanes, word));
            return values;
        }

        @Override
        public int[] encode(TimeFrame frame, int most) {
            return frame.logic()
                    .unary()
                    .count(
                            conditions.stream()
                                    .mapToInt(one -> one.encode(frame))
                                    .toArray(),
                            most);
        }

        /** A value that only goes from one condition to another cancels, as when part of a board is turned. */
        @Override
        public Change change(Step step, int most) {
            IntArrayList before = new IntArrayList();
            IntArrayList after = new IntArrayList();
            for (Condition condition : conditions) {
                if (step.mayChange(condition.anyOf())) {
                    before.add(condition.before(step));
                    after.add(condition.after(step));
                }
            }
            BitSet left = new BitSet();
            BitSet arrived = new BitSet();
            IntIntHashMap origins = new IntIntHashMap();
            IntStream.range(0, before.size()).forEach(i -> origins.put(before.get(i), i));
            for (int i = 0; i < after.size(); i++) {
                int origin = after.get(i) == before.get(i) ? i : origins.getOrDefault(after.get(i), -1);
                if (origin >= 0 && !left.get(origin)) {
                    left.set(origin);
                    arrived.set(i);
                }
            }
            FormulaStore logic = step.logic();
            int[] up = new int[before.size()];
            int[] down = new int[before.size()];
            for (int i = 0; i < up.length; i++) {
                int was = left.get(i) ? Aig.FALSE : before.get(i);
                int is = arrived.get(i) ? Aig.FALSE : after.get(i);
                up[i] = logic.and(Aig.not(was), is);
                down[i] = logic.and(was, Aig.not(is));
            }
            return new Change(logic.unary().count(up, most), logic.unary().count(down, most));
        }
    }

    /** A counter: the place of the last of its values that holds, counted from 1. Negated, the number of places above that. */
    record Level(int[] literals, boolean positive) implements Addend {
        @Override
        public List<Condition> conditions() {
            return IntStream.range(0, literals.length)
                    .mapToObj(from -> new Condition(Arrays.copyOfRange(literals, from, literals.length), positive))
                    .toList();
        }

        @Override
        public int size() {
            return literals.length;
        }

        @Override
        public Level negated() {
            return new Level(literals, !positive);
        }

        @Override
        public long[] evaluate(BitParallelEvaluator lanes, int word) {
            long[] values = new long[literals.length];
            long any = 0;
            for (int i = literals.length - 1; i >= 0; i--) {
                any |= lanes.get(literals[i], word);
                values[i] = positive ? any : ~any;
            }
            return values;
        }

        @Override
        public int[] encode(TimeFrame frame, int most) {
            int[] level = frame.logic().unary().level(frame.literals(literals));
            return IntStream.range(0, Math.min(most, level.length))
                    .map(i -> positive ? level[i] : Aig.not(level[level.length - 1 - i]))
                    .toArray();
        }

        @Override
        public Change change(Step step, int most) {
            if (!step.mayChange(literals)) {
                return new Change(new int[0], new int[0]);
            }
            int[] before = step.before(literals);
            int[] after = step.after(literals);
            int[] gain = step.logic().unary().gain(before, after, most);
            int[] loss = step.logic().unary().gain(after, before, most);
            return positive ? new Change(gain, loss) : new Change(loss, gain);
        }
    }
}
