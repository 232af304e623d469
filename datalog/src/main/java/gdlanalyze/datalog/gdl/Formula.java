package gdlanalyze.datalog.gdl;

import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A condition in a rule, nested as the author wrote it. */
public sealed interface Formula {
    Span span();

    /** A literal of Datalog whose comparisons are all of equality, as GDL. */
    static Formula of(Literal literal) {
        Span span = literal.span();
        if (literal instanceof Literal.Atom atom) {
            Formula sentence = new Sentence(atom.atom(), span);
            return atom.positive() ? sentence : new Not(sentence, span);
        }
        List<Formula> tests = new ArrayList<>();
        for (Comparison test : ((Literal.Filter) literal).anyOf()) {
            Formula distinct = new Distinct(test.left(), test.right(), span);
            tests.add(test.operator() == Comparison.Operator.DIFFERENT ? distinct : new Not(distinct, span));
        }
        return tests.size() == 1 ? tests.get(0) : new Junction(false, tests, span);
    }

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

    /** This formula with each atom and {@code distinct} replaced by what {@code change} makes of it. */
    default Formula mapLeaves(UnaryOperator<Formula> change) {
        if (this instanceof Not not) {
            return new Not(not.operand().mapLeaves(change), span());
        }
        if (this instanceof Junction junction) {
            return new Junction(
                    junction.all(),
                    junction.operands().stream()
                            .map(part -> part.mapLeaves(change))
                            .toList(),
                    span());
        }
        return change.apply(this);
    }

    /** This formula with each argument of an atom or a {@code distinct} changed. */
    default Formula mapTerms(UnaryOperator<Term> change) {
        return mapLeaves(leaf -> leaf instanceof Distinct distinct
                ? new Distinct(change.apply(distinct.left()), change.apply(distinct.right()), leaf.span())
                : new Sentence(((Sentence) leaf).atom().mapArgs(change), leaf.span()));
    }

    /** The formula as one term, in which the connectives are names. Unlike the formula, it has no place. */
    default Struct asTerm() {
        if (this instanceof Not not) {
            return Struct.of("not", not.operand().asTerm());
        }
        if (this instanceof Junction junction) {
            List<Term> operands = new ArrayList<>();
            junction.operands().forEach(operand -> operands.add(operand.asTerm()));
            return new Struct(junction.all() ? "and" : "or", operands);
        }
        return this instanceof Distinct distinct
                ? Struct.of("distinct", distinct.left(), distinct.right())
                : ((Sentence) this).atom();
    }

    /** The variables that get a value whichever way this holds. */
    default Set<Variable> binds() {
        return binds(true);
    }

    private Set<Variable> binds(boolean positive) {
        if (this instanceof Not not) {
            return not.operand().binds(!positive);
        }
        if (!(this instanceof Junction junction) || junction.operands().isEmpty()) {
            return positive && this instanceof Sentence ? asTerm().variables() : new LinkedHashSet<>();
        }
        Set<Variable> bound = junction.operands().get(0).binds(positive);
        for (Formula operand :
                junction.operands().subList(1, junction.operands().size())) {
            if (junction.all() == positive) {
                bound.addAll(operand.binds(positive));
            } else {
                bound.retainAll(operand.binds(positive));
            }
        }
        return bound;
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
