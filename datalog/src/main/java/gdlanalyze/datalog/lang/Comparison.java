package gdlanalyze.datalog.lang;

/** A test on two terms, made once both are ground. */
public record Comparison(Operator operator, Term left, Term right) {
    /** Order puts integers first, by value, and other terms after them by name, arity and arguments. */
    public enum Operator {
        EQUAL,
        DIFFERENT,
        LESS,
        AT_MOST
    }

    @Override
    public String toString() {
        String operands = " " + left + " " + right + ")";
        return switch (operator) {
            case EQUAL -> "(not (distinct" + operands + ")";
            case DIFFERENT -> "(distinct" + operands;
            case LESS -> "(<" + operands;
            case AT_MOST -> "(=<" + operands;
        };
    }
}
