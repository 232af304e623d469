package gdlanalyze.analyses.kernel;

import com.carrotsearch.hppc.IntObjectHashMap;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.sat.Exclusions;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;

/** Formulas as literals of an {@link Aig}, with constants folded. Literal {@code i} of a unary number says that it is over {@code i}. */
final class Formulas {
    final Aig gates = new Aig(0);

    /** For some variables, a formula that their real value satisfies. */
    final IntObjectHashMap<IntSupplier> definitions = new IntObjectHashMap<>();

    /** For some gates, the moves on which a solver should split. */
    final IntObjectHashMap<int[]> choices = new IntObjectHashMap<>();

    final Exclusions exclusions = new Exclusions();

    Budget budget = Budget.unlimited();

    int and(int... literals) {
        budget.spend(60 + 10L * literals.length);
        return gates.and(literals);
    }

    int or(int... literals) {
        return Aig.not(and(Aig.negated(literals)));
    }

    <T> int any(List<T> items, ToIntFunction<T> formula) {
        return or(items.stream().mapToInt(formula).toArray());
    }

    int atMostOne(int[] literals) {
        int[] open = filter(literals, one -> one != Aig.FALSE);
        return exclusions.add(noTwo(open), open);
    }

    /** Two true literals differ in their row or column of a square, which keeps the formula shallow. */
    private int noTwo(int[] open) {
        if (open.length < 6) {
            return Aig.not(gates.atLeastTwo(open));
        }
        int side = (int) Math.ceil(Math.sqrt(open.length));
        int[] square = each(side * side, at -> at < open.length ? open[at] : Aig.FALSE);
        int[] rows = each(side, row -> or(each(side, column -> square[row * side + column])));
        int[] columns = each(side, column -> or(each(side, row -> square[row * side + column])));
        return and(atMostOne(rows), atMostOne(columns));
    }

    static int over(int[] number, int than) {
        return than < 0 ? Aig.TRUE : than < number.length ? number[than] : Aig.FALSE;
    }

    /** The first {@code most} literals of a sum, by a totalizer. */
    int[] add(List<int[]> numbers, int most) {
        if (numbers.size() < 2) {
            return numbers.stream().flatMapToInt(Arrays::stream).limit(most).toArray();
        }
        int[] one = add(numbers.subList(0, numbers.size() / 2), most);
        int[] other = add(numbers.subList(numbers.size() / 2, numbers.size()), most);
        return each(Math.min(most, one.length + other.length), total -> {
            int least = Math.max(-1, total - other.length);
            int ways = Math.min(one.length - 1, total) - least + 1;
            return or(each(ways, i -> and(over(one, least + i), over(other, total - least - i - 1))));
        });
    }

    /** Among the first {@code digits} literals, one shows that the first number is the larger. */
    int larger(int[] one, int[] other, int digits) {
        return or(each(Math.min(digits, one.length), i -> and(one[i], Aig.not(over(other, i)))));
    }

    static int[] each(int count, IntUnaryOperator function) {
        int[] results = new int[count];
        Arrays.setAll(results, function);
        return results;
    }

    static int[] map(int[] literals, IntUnaryOperator function) {
        return each(literals.length, i -> function.applyAsInt(literals[i]));
    }

    static int[] filter(int[] literals, IntPredicate kept) {
        return Arrays.stream(literals).filter(kept).toArray();
    }
}
