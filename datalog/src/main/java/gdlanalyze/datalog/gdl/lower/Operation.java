package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.gdl.Calculation;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.store.TermOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A calculation as a condition of a rule. Its arguments are the operands and then, unless it is a test, the result. */
public record Operation(Calculation calculation, Operands operands) {
    private static final Map<Calculation, String> SIGNS = Map.of(
            Calculation.PLUS,
            "+",
            Calculation.MINUS,
            "-",
            Calculation.TIMES,
            "*",
            Calculation.LESS,
            "<",
            Calculation.LEQ,
            "<=");
    private static final Map<String, Operation> BY_SYMBOL = Stream.of(Calculation.values())
            .flatMap(calculation -> Stream.of(Operands.values()).map(operands -> new Operation(calculation, operands)))
            .collect(Collectors.toUnmodifiableMap(Operation::symbol, operation -> operation));

    /** The operands for which the result is known. */
    public enum Operands {
        /** As in a condition of Epilog. */
        ANY,
        /** As for JavaScript's own functions inside Epilog's {@code evaluate}. */
        NUMBERS,
        /** As in ASP and Prolog, which disagree about all else. */
        INTEGERS
    }

    public static Operation onIntegers(Calculation calculation) {
        return new Operation(calculation, Operands.INTEGERS);
    }

    static Optional<Operation> of(Term term) {
        return term instanceof Struct struct ? Optional.ofNullable(BY_SYMBOL.get(struct.name())) : Optional.empty();
    }

    /** A name that no file can contain. */
    public String symbol() {
        return Signature.generatedName(calculation.id(), operands.ordinal());
    }

    /** What the author calls it. */
    String name() {
        return operands == Operands.INTEGERS ? SIGNS.getOrDefault(calculation, calculation.id()) : calculation.id();
    }

    List<Term> operandsOf(Struct call) {
        return call.args().subList(0, calculation.operands());
    }

    /** The call as the author would write it. */
    Struct reading(List<? extends Term> args) {
        return operands == Operands.INTEGERS && !calculation.isTest()
                ? Struct.of("=", args.get(2), Struct.of(name(), args.get(0), args.get(1)))
                : new Struct(name(), List.copyOf(args));
    }

    Calculation.Result apply(List<String> symbols) {
        boolean known = switch (operands) {
            case ANY -> true;
            case NUMBERS -> symbols.stream().allMatch(Calculation::isNumber);
            case INTEGERS -> symbols.stream().allMatch(TermOrder::isInteger);
        };
        return known ? calculation.apply(symbols) : Calculation.Result.UNDEFINED;
    }
}
