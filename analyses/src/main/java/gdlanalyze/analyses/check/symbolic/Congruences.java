package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.constraint.Addend;
import gdlanalyze.analyses.check.constraint.Constraint;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.util.ArithmeticUtils;

/**
 * Guesses sums that keep their remainder: that a number of pieces stays even or odd, or that two numbers always differ by a multiple of
 * three. A modulus above 2 is the greatest common divisor of all the changes that play has shown.
 */
final class Congruences {
    private static final int MAX_MODULUS = 8;
    private static final int MAX_MEASURES = 24;
    private static final int[] FACTORS = {1, -1, 2, -2};

    /** One measure plus a multiple of another. */
    private record Sum(int one, int factor, int other) {}

    private final List<Addend> measures;
    private final BitParallelEvaluator initial;
    private final List<Constraint> parities = new ArrayList<>();
    private final Map<Sum, Integer> divisors = new LinkedHashMap<>();

    Congruences(StateMeasures found, List<Addend> measures, BitParallelEvaluator initial) {
        this.measures = measures;
        this.initial = initial;
        addParities(found);
        int[] rising = IntStream.range(0, measures.size())
                .filter(at -> !(measures.get(at) instanceof Addend.Level level) || level.positive())
                .limit(MAX_MEASURES)
                .toArray();
        for (int one : rising) {
            divisors.put(alone(one), 0);
            Arrays.stream(rising)
                    .filter(other -> other > one)
                    .forEach(other ->
                            Arrays.stream(FACTORS).forEach(factor -> divisors.put(new Sum(one, factor, other), 0)));
        }
    }

    /** A number that changes with each move is even just as often as a turn or a step is. */
    private void addParities(StateMeasures found) {
        List<int[]> clocks = Stream.of(
                        Stream.of(new int[0]),
                        found.flags.stream().map(Addend::literals),
                        found.counterValues.stream()
                                .map(values -> IntStream.range(0, values.length / 2)
                                        .map(half -> values[2 * half + 1])
                                        .toArray()))
                .flatMap(some -> some)
                .toList();
        for (Addend kind : found.kinds) {
            for (int[] clock : clocks) {
                parities.add(Constraint.Congruence.asIn(
                        initial,
                        IntStream.concat(Arrays.stream(kind.literals()), Arrays.stream(clock))
                                .toArray(),
                        2));
            }
        }
    }

    /** Gives up what one word of lanes refutes, and gives the work that it took. {@code gains} has each measure less its first value. */
    long observe(BitParallelEvaluator lanes, int word, int[][] gains) {
        long work = 150L * divisors.size()
                + parities.stream()
                        .mapToLong(parity -> parity.literals().length)
                        .sum();
        parities.removeIf(parity -> parity.violations(lanes, word) != 0);
        divisors.replaceAll((sum, known) -> {
            int divisor = known;
            for (int lane = 0; lane < Long.SIZE && divisor != 1; lane++) {
                divisor =
                        ArithmeticUtils.gcd(divisor, gains[sum.one()][lane] + sum.factor() * gains[sum.other()][lane]);
            }
            return divisor;
        });
        divisors.values().removeIf(divisor -> divisor == 1 || divisor == 2);
        return work;
    }

    List<Constraint> standing() {
        List<Constraint> guesses = new ArrayList<>(parities);
        divisors.forEach((sum, modulus) -> {
            if (modulus > 2 && modulus <= MAX_MODULUS && isNews(sum, modulus)) {
                guesses.add(Constraint.Congruence.asIn(
                        initial,
                        IntStream.concat(times(1, sum.one(), modulus), times(sum.factor(), sum.other(), modulus))
                                .toArray(),
                        modulus));
            }
        });
        return guesses;
    }

    /** A sum of two is not, if one of them keeps its remainder alone. Nor is a counter, whose other values simply never hold. */
    private boolean isNews(Sum sum, int modulus) {
        return sum.factor() == 0
                ? measures.get(sum.one()) instanceof Addend.Tally
                : IntStream.of(sum.one(), sum.other())
                        .allMatch(at -> divisors.getOrDefault(alone(at), 1) % modulus != 0);
    }

    private static Sum alone(int measure) {
        return new Sum(measure, 0, measure);
    }

    /** Each literal of a measure, as often as it adds to a multiple of that measure. */
    private IntStream times(int factor, int measure, int modulus) {
        int[] literals = measures.get(measure).literals();
        boolean ranked = measures.get(measure) instanceof Addend.Level;
        return IntStream.range(0, literals.length)
                .flatMap(at -> IntStream.range(0, Math.floorMod(factor * (ranked ? at + 1 : 1), modulus))
                        .map(copy -> literals[at]));
    }
}
