package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The functions and comparisons of numbers that the infix dialects have. They work on symbols, as Epilog's do: each operand
 * is read as a JavaScript number, and the result is written as one. On integers that is ordinary arithmetic.
 */
public enum Calculation {
    PLUS,
    MINUS,
    TIMES,
    QUOTIENT,
    REMAINDER,
    MAX,
    MIN,
    POW,
    ABS,
    SIGN,
    FLOOR,
    CEIL,
    ROUND,
    TRUNC,
    SQRT,
    BITAND,
    BITIOR,
    BITLSH,
    BITNOT,
    LEQ,
    LESS,
    SYMLEQ,
    SYMLESS;

    private static final Pattern DECIMAL = Pattern.compile("-?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern OTHER_BASE = Pattern.compile("0[xXoObB][0-9a-fA-F]+");
    private static final Map<String, Double> NAMED = Map.of(
            "blank", 0.0,
            "false", 0.0,
            "true", 1.0,
            "infinity", Double.POSITIVE_INFINITY,
            "neginfinity", Double.NEGATIVE_INFINITY);
    // Outside this range a double skips integers, or JavaScript writes it with an exponent.
    private static final double LARGEST = 0x1p53;
    private static final double SMALLEST = 1e-6;
    private static final int LONGEST_SHIFT = 53;

    /** What a call gives. */
    public sealed interface Result {
        /** The condition fails. */
        Result FAILS = new Truth(false);

        /** There is no answer that a table could hold, as for a division by zero. */
        Result UNDEFINED = new Undefined();

        /** A function's value. */
        record Value(String symbol) implements Result {}

        /** Whether a comparison holds. A function that is given no number fails, too. */
        record Truth(boolean holds) implements Result {}

        /** See {@link #UNDEFINED}. */
        record Undefined() implements Result {}
    }

    /** Its name in Epilog. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Optional<Calculation> withId(String id) {
        return Arrays.stream(values()).filter(one -> one.id().equals(id)).findFirst();
    }

    /** Whether it holds or fails, and has no value. */
    public boolean isTest() {
        return compareTo(LEQ) >= 0;
    }

    /** Whether it is a function of JavaScript's {@code Math}. */
    public boolean isMath() {
        return compareTo(MAX) >= 0 && compareTo(SQRT) <= 0;
    }

    /** Whether it also takes more than two operands, and then works from the left. */
    public boolean folds() {
        return compareTo(MIN) <= 0;
    }

    public int operands() {
        return this == BITNOT || (compareTo(ABS) >= 0 && compareTo(SQRT) <= 0) ? 1 : 2;
    }

    /** Whether the symbol is a number in plain decimal form. */
    public static boolean isNumber(String symbol) {
        return DECIMAL.matcher(symbol).matches();
    }

    /** The result for {@link #operands()} symbols. */
    public Result apply(List<String> symbols) {
        String first = symbols.get(0);
        String last = symbols.get(symbols.size() - 1);
        if (this == SYMLEQ || this == SYMLESS) {
            return new Result.Truth(first.compareTo(last) < (this == SYMLEQ ? 1 : 0));
        }
        if (compareTo(BITAND) >= 0) {
            // These read the whole symbol as a number. The others are content with its start.
            return symbols.stream()
                            .anyMatch(symbol -> OTHER_BASE.matcher(symbol).matches())
                    ? Result.UNDEFINED
                    : isNumber(first) && isNumber(last) ? exact(first, last) : Result.FAILS;
        }
        double left = leadingNumber(first);
        double right = leadingNumber(last);
        boolean ignoresBadStart = this == MINUS || this == QUOTIENT || this == REMAINDER;
        if (Double.isNaN(right) || (Double.isNaN(left) && !ignoresBadStart)) {
            return Result.FAILS;
        }
        return written(approximate(left, right));
    }

    private double approximate(double left, double right) {
        return switch (this) {
            case PLUS -> left + right;
            case MINUS -> left - right;
            case TIMES -> left * right;
            case QUOTIENT -> left / right;
            case REMAINDER -> left % right;
            case MAX -> Math.max(left, right);
            case MIN -> Math.min(left, right);
            // Engines round other powers differently.
            case POW ->
                left == Math.rint(left) && right == Math.rint(right) && right >= 0
                        ? StrictMath.pow(left, right)
                        : Double.NaN;
            case ABS -> Math.abs(left);
            case SIGN -> Math.signum(left);
            case FLOOR -> Math.floor(left);
            case CEIL -> Math.ceil(left);
            case ROUND -> Double.isFinite(left) ? (double) Math.round(left) : left;
            case TRUNC -> left < 0 ? Math.ceil(left) : Math.floor(left);
            case SQRT -> Math.sqrt(left);
            default -> throw new IllegalStateException(this + " is exact");
        };
    }

    private Result exact(String first, String last) {
        if (isTest()) {
            double left = Double.parseDouble(first);
            double right = Double.parseDouble(last);
            return new Result.Truth(this == LEQ ? left <= right : left < right);
        }
        if (!TermOrder.isInteger(first) || !TermOrder.isInteger(last)) {
            return Result.UNDEFINED;
        }
        BigInteger left = new BigInteger(first);
        BigInteger right = new BigInteger(last);
        return switch (this) {
            case BITAND -> written(left.and(right).doubleValue());
            case BITIOR -> written(left.or(right).doubleValue());
            case BITNOT -> written(left.not().doubleValue());
            default ->
                Math.abs(right.doubleValue()) > LONGEST_SHIFT
                        ? Result.UNDEFINED
                        : written(left.shiftLeft(right.intValue()).doubleValue());
        };
    }

    private static double leadingNumber(String symbol) {
        Matcher start = DECIMAL.matcher(symbol);
        return start.lookingAt() ? Double.parseDouble(start.group()) : NAMED.getOrDefault(symbol, Double.NaN);
    }

    /** The shortest decimal that reads back as the same number. */
    private static Result written(double number) {
        if (!(Math.abs(number) < LARGEST) || (number != 0 && Math.abs(number) < SMALLEST)) {
            return Result.UNDEFINED;
        }
        if (number == Math.rint(number)) {
            return new Result.Value(Long.toString((long) number));
        }
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = new BigDecimal(number).round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (Double.parseDouble(rounded.toString()) == number) {
                return new Result.Value(rounded.toPlainString());
            }
        }
    }

    /** An operand as JavaScript turns it into text: a compound term is its name and arguments, with commas between. */
    public static String text(Term term, UnaryOperator<String> spelling) {
        StringJoiner text = new StringJoiner(",");
        term.forEachPart(part -> text.add(spelling.apply(((Struct) part).name())));
        return text.toString();
    }
}
