package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes terms, and conditions and rules that are given as terms, in prefix or in infix notation. */
public final class Printer {
    private static final Set<String> OPERATORS = Set.of("+", "-", "*", "=", "<", "<=");

    private Printer() {}

    public static String prefix(Term term, UnaryOperator<String> spelling) {
        if (!(term instanceof Struct struct) || struct.arity() == 0) {
            String name = term.toString();
            return name.equals("or") || name.equals("and") ? "(" + name + ")" : spelling.apply(name);
        }
        StringJoiner text = new StringJoiner(" ", "(" + spelling.apply(struct.name()) + " ", ")");
        struct.args().forEach(arg -> text.add(prefix(arg, spelling)));
        return text.toString();
    }

    /** In Stanford's spelling. */
    public static String infix(Term condition, UnaryOperator<String> spelling) {
        if (!(condition instanceof Struct struct) || struct.arity() == 0) {
            return infixTerm(condition, spelling);
        }
        Stream<String> operands = struct.args().stream().map(arg -> infix(arg, spelling));
        return switch (struct.name()) {
            case "not" -> "~" + infix(struct.arg(0), spelling);
            case "or" -> operands.collect(Collectors.joining(" | ", "(", ")"));
            case "and" -> operands.collect(Collectors.joining(" & ", "(", ")"));
            default -> infixTerm(struct, spelling);
        };
    }

    private static String infixTerm(Term term, UnaryOperator<String> spelling) {
        if (!(term instanceof Struct struct) || struct.arity() == 0) {
            return spelling.apply(term.toString());
        }
        String name = spelling.apply(struct.name());
        if (struct.arity() == 2 && OPERATORS.contains(name)) {
            return infixTerm(struct.arg(0), spelling) + " " + name + " " + infixTerm(struct.arg(1), spelling);
        }
        StringJoiner text = new StringJoiner(",", name + "(", ")");
        struct.args().forEach(arg -> text.add(infixTerm(arg, spelling)));
        return text.toString();
    }
}
