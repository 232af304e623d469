package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.analyses.model.circuit.Aig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What constraints and sums mean, as formulas. */
final class Meaning {
    private final Formulas formulas;
    // Thousands of moves do the same to a counter.
    private final Map<Gain, int[]> gains = new HashMap<>();

    private record Gain(IntArrayList from, IntArrayList to, int most) {}

    /** What a move adds to a sum and what it takes away, in unary. */
    private record Change(int[] gain, int[] loss) {}

    Meaning(Formulas formulas) {
        this.formulas = formulas;
    }

    /** True exactly if the constraint holds, where {@code state} gives the formula for each of its literals. */
    int holds(Proof.Constraint constraint, IntUnaryOperator state) {
        if (!(constraint instanceof Proof.AtMost limit)) {
            int[] values = Formulas.map(constraint.literals(), state);
            return constraint instanceof Proof.Congruence sum
                    ? leaves(values, new int[0], sum.modulus(), sum.remainder())
                    : constraint instanceof Proof.AtMostOne ? formulas.atMostOne(values) : formulas.or(values);
        }
        // If the bound is high, it is cheaper to count how far the sum is below its greatest value: what is missing.
        int spare = limit.sum().size() - limit.bound();
        boolean missing = spare <= limit.bound();
        int than = missing ? spare - 1 : limit.bound();
        List<int[]> numbers = limit.sum().counters().stream()
                .map(counter -> unary(counter, Formulas.map(counter.literals(), state), missing))
                .toList();
        return Formulas.over(formulas.add(numbers, Math.max(0, than + 1)), than) ^ (missing ? 0 : 1);
    }

    /** True of every move from a state in which the constraint holds to one in which it does not. */
    int breaks(Proof.Constraint constraint, Move move) {
        if (constraint instanceof Proof.AtMost limit) {
            return mayRise(limit.sum(), move);
        }
        int[] before = move.before(constraint.literals());
        int[] after = move.after(constraint.literals());
        if (constraint instanceof Proof.Congruence sum) {
            int[] changed = IntStream.range(0, after.length)
                    .filter(i -> after[i] != before[i])
                    .toArray();
            return Aig.not(leaves(
                    Formulas.map(changed, i -> after[i]), Formulas.map(changed, i -> before[i]), sum.modulus(), 0));
        }
        if (constraint instanceof Proof.AtLeastOne) {
            return formulas.and(formulas.or(before), Aig.not(formulas.or(after)));
        }
        // At most one literal held before. If it is known which, any other that the move leaves alone is still false.
        boolean held = Arrays.stream(before).anyMatch(one -> one == Aig.TRUE);
        int[] open = Formulas.each(
                after.length, i -> held && after[i] == before[i] && after[i] != Aig.TRUE ? Aig.FALSE : after[i]);
        return IntStream.range(0, after.length).allMatch(i -> after[i] == before[i] || after[i] == Aig.FALSE)
                ? Aig.FALSE
                : formulas.and(Aig.not(formulas.atMostOne(open)), formulas.atMostOne(before));
    }

    /** True exactly if the true ones of {@code plus}, less those of {@code minus}, leave the remainder. */
    private int leaves(int[] plus, int[] minus, int modulus, int remainder) {
        int[] residue = Formulas.each(modulus, r -> r == 0 ? Aig.TRUE : Aig.FALSE);
        for (int i = 0; i < plus.length; i++) {
            residue = turned(residue, plus[i], 1);
            residue = i < minus.length ? turned(residue, minus[i], -1) : residue;
        }
        return residue[Math.floorMod(remainder, modulus)];
    }

    private int[] turned(int[] residue, int when, int by) {
        int[] next = Formulas.each(
                residue.length,
                r -> formulas.or(
                        formulas.and(when, residue[Math.floorMod(r - by, residue.length)]),
                        formulas.and(Aig.not(when), residue[r])));
        // Just one is true. Saying so makes a parity a plain chain of exclusive ors.
        next[0] = Aig.not(formulas.or(Arrays.copyOfRange(next, 1, next.length)));
        return next;
    }

    /** True of every move that raises the sum. */
    int mayRise(Proof.Sum sum, Move move) {
        Change change = change(sum, move, sum.reach() + 1);
        return formulas.or(
                Formulas.over(change.gain(), sum.reach()), formulas.larger(change.gain(), change.loss(), sum.reach()));
    }

    /** True of every move that leaves all the sums as they are. */
    int mayStay(List<Proof.Sum> sums, Move move) {
        return Aig.not(formulas.any(
                sums.stream().filter(sum -> !move.keeps(sum)).toList(), sum -> {
                    int digits = sum.reach() + 1;
                    Change change = change(sum, move, digits);
                    int rises = formulas.larger(change.gain(), change.loss(), digits);
                    return formulas.or(rises, formulas.larger(change.loss(), change.gain(), digits));
                }));
    }

    /** True of every move that raises the sums by 2 or more in all, whatever it takes from others. */
    int gainsTwo(List<Proof.Sum> sums, Move move) {
        Stream<int[]> each = sums.stream().map(sum -> change(sum, move, 2).gain());
        return Formulas.over(formulas.add(each.filter(gain -> gain.length > 0).toList(), 2), 1);
    }

    /** True of every move that leads from the first literal of a pair to the second. */
    int leads(List<int[]> pairs, Move move) {
        return formulas.any(pairs, pair -> formulas.and(move.before(pair[0])[0], move.after(pair[1])[0]));
    }

    /** The total in a state that gives each literal a constant. */
    long value(List<Proof.Sum> sums, IntUnaryOperator state) {
        return sums.stream()
                .flatMap(sum -> sum.counters().stream())
                .flatMapToInt(one -> Arrays.stream(unary(one, Formulas.map(one.literals(), state), false)))
                .sum();
    }

    /** The first {@code most} literals of both. A value that only passes from one counter to another cancels. */
    private Change change(Proof.Sum sum, Move move, int most) {
        List<IntArrayList> before = new ArrayList<>();
        List<IntArrayList> after = new ArrayList<>();
        for (Proof.Counter counter : sum.counters()) {
            if (!move.keeps(counter.literals())) {
                before.add(IntArrayList.from(unary(counter, move.before(counter.literals()), false)));
                after.add(IntArrayList.from(unary(counter, move.after(counter.literals()), false)));
            }
        }
        IntArrayList zero = new IntArrayList();
        for (int i = 0; i < after.size(); i++) {
            IntArrayList value = after.get(i);
            int origin = value.equals(before.get(i)) ? i : value.size() == 1 ? before.indexOf(value) : -1;
            if (origin >= 0) {
                before.set(origin, zero);
                after.set(i, zero);
            }
        }
        return new Change(excess(before, after, most), excess(after, before, most));
    }

    /** A counter in unary or, if {@code missing}, its size less that. */
    private int[] unary(Proof.Counter counter, int[] values, boolean missing) {
        int[] number = counter.ranked() ? values.clone() : new int[] {formulas.or(values)};
        for (int i = number.length - 2; i >= 0; i--) {
            number[i] = formulas.or(number[i], number[i + 1]);
        }
        return counter.negated() == missing
                ? number
                : Formulas.each(number.length, i -> Aig.not(number[number.length - 1 - i]));
    }

    /** The sum of the amounts by which each second number is above the first. */
    private int[] excess(List<IntArrayList> from, List<IntArrayList> to, int most) {
        List<int[]> parts = IntStream.range(0, from.size())
                .mapToObj(i -> gains.computeIfAbsent(new Gain(from.get(i), to.get(i), most), this::gain))
                .filter(part -> part.length > 0)
                .toList();
        return formulas.add(parts, most);
    }

    private int[] gain(Gain gain) {
        int[] from = gain.from().toArray();
        int[] to = gain.to().toArray();
        return IntStream.range(0, Math.min(gain.most(), to.length))
                .map(by -> formulas.larger(Arrays.copyOfRange(to, by, to.length), from, to.length))
                .takeWhile(literal -> literal != Aig.FALSE)
                .toArray();
    }
}
