package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import java.util.List;
import java.util.function.Consumer;

/** A condition in a rule, nested as the author wrote it. */
public sealed interface Formula {
    Span span();

    /** Visits each atom and {@code distinct} as a literal, with the sign that the {@code not}s around it give. */
    default void forEachLiteral(boolean positive, Consumer<Literal> visitor) {
        if (this instanceof Not not) {
            not.operand().forEachLiteral(!positive, visitor);
        } else if (this instanceof Junction junction) {
            junction.operands().forEach(operand -> operand.forEachLiteral(positive, visitor));
        } else if (this instanceof Distinct distinct) {
            Comparison.Operator operator = positive ? Comparison.Operator.DIFFERENT : Comparison.Operator.EQUAL;
            visitor.accept(
                    new Literal.Filter(List.of(new Comparison(operator, distinct.left(), distinct.right())), span()));
        } else {
            visitor.accept(new Literal.Atom(((Sentence) this).atom(), positive, span()));
        }
    }

    /** An atom, such as {@code (true (cell 1 ?y b))}. */
    record Sentence(Struct atom, Span span) implements Formula {}

    /** {@code (distinct left right)}. */
    record Distinct(Term left, Term right, Span span) implements Formula {}

    /** {@code (not operand)}. */
    record Not(Formula operand, Span span) implements Formula {}

    /** An {@code and} if {@code all} is set, and otherwise an {@code or}. */
    record Junction(boolean all, List<Formula> operands, Span span) implements Formula {
        public Junction {
            operands = List.copyOf(operands);
        }
    }
}
