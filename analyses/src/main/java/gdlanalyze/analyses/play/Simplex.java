package gdlanalyze.analyses.play;

import gdlanalyze.datalog.budget.Budget;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;

/** The simplex method without rounding. It pivots on integers, as Bareiss does, and follows Bland's rule, so it cannot cycle. */
final class Simplex {
    private final BigInteger[][] tableau;
    private final int[] basis;
    private final int rows;
    private final int bounds;
    private BigInteger determinant = BigInteger.ONE;

    private Simplex(BigFraction[][] matrix) {
        int columns = matrix[0].length;
        this.rows = matrix.length;
        this.bounds = columns + rows;
        this.basis = IntStream.range(columns, bounds).toArray();
        this.tableau = new BigInteger[rows + 1][bounds + 1];
        Arrays.stream(tableau).forEach(row -> Arrays.fill(row, BigInteger.ZERO));
        for (int row = 0; row < rows; row++) {
            BigInteger scale = Arrays.stream(matrix[row])
                    .map(BigFraction::getDenominator)
                    .reduce(BigInteger.ONE, (a, b) -> a.divide(a.gcd(b)).multiply(b));
            for (int column = 0; column < columns; column++) {
                tableau[row][column] = matrix[row][column].multiply(scale).getNumerator();
            }
            tableau[row][basis[row]] = BigInteger.ONE;
            tableau[row][bounds] = scale;
        }
        Arrays.fill(tableau[rows], 0, columns, BigInteger.ONE.negate());
    }

    /** The weights, none negative, with the largest sum for which no row of a positive matrix adds up to more than 1. */
    static BigFraction[] largestSum(BigFraction[][] matrix, Budget budget) {
        Simplex simplex = new Simplex(matrix);
        for (OptionalInt column = simplex.entering(); column.isPresent(); column = simplex.entering()) {
            simplex.pivot(simplex.leaving(column.getAsInt()), column.getAsInt(), budget);
        }
        BigFraction[] weights = new BigFraction[simplex.bounds];
        Arrays.fill(weights, BigFraction.ZERO);
        for (int row = 0; row < simplex.rows; row++) {
            weights[simplex.basis[row]] = new BigFraction(simplex.tableau[row][simplex.bounds], simplex.determinant);
        }
        return Arrays.copyOf(weights, matrix[0].length);
    }

    private OptionalInt entering() {
        return IntStream.range(0, bounds)
                .filter(column -> tableau[rows][column].signum() < 0)
                .findFirst();
    }

    private int leaving(int column) {
        Comparator<Integer> byRatio = (one, other) -> tableau[one][bounds]
                .multiply(tableau[other][column])
                .compareTo(tableau[other][bounds].multiply(tableau[one][column]));
        return IntStream.range(0, rows)
                .filter(row -> tableau[row][column].signum() > 0)
                .boxed()
                .min(byRatio.thenComparingInt(row -> basis[row]))
                .orElseThrow();
    }

    private void pivot(int leaving, int column, Budget budget) {
        BigInteger pivot = tableau[leaving][column];
        long words = 1L + pivot.bitLength() / Integer.SIZE;
        budget.spend((long) rows * bounds * (150 + 8 * words * words));
        for (int row = 0; row <= rows; row++) {
            BigInteger factor = tableau[row][column];
            for (int at = 0; at <= bounds && row != leaving; at++) {
                tableau[row][at] = tableau[row][at]
                        .multiply(pivot)
                        .subtract(factor.multiply(tableau[leaving][at]))
                        .divide(determinant);
            }
        }
        determinant = pivot;
        basis[leaving] = column;
    }
}
