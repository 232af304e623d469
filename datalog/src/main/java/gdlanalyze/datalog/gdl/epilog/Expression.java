package gdlanalyze.datalog.gdl.epilog;

import gdlanalyze.datalog.gdl.Form;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A term of an Epilog file with the place of each of its parts. Operators are names here, as they are to Epilog. */
public record Expression(Term term, List<Expression> parts, Span span) {
    public static final String RULE = ":-";
    public static final String HANDLER = "::";
    public static final String TRANSITION = "transition";

    static Expression of(Form form) {
        if (form instanceof Form.Word word) {
            Term term = word.text().startsWith("?") ? new Variable(word.text()) : Struct.of(word.text());
            return new Expression(term, List.of(), word.span());
        }
        List<Form> items = ((Form.Group) form).items();
        return of(
                ((Form.Word) items.get(0)).text(),
                items.stream().skip(1).map(Expression::of).toList(),
                form.span());
    }

    public static Expression of(String name, List<Expression> parts, Span span) {
        return new Expression(
                new Struct(name, parts.stream().map(Expression::term).toList()), parts, span);
    }

    /** A term that stands nowhere in the file, and is given the place of what it was made for. */
    public static Expression of(Term term, Span span) {
        List<Term> args = term instanceof Struct struct ? struct.args() : List.of();
        return new Expression(term, args.stream().map(arg -> of(arg, span)).toList(), span);
    }

    /** Its name, which for a variable starts with a question mark. */
    public String name() {
        return term instanceof Struct struct ? struct.name() : term.toString();
    }

    public int arity() {
        return parts.size();
    }

    public Expression part(int index) {
        return parts.get(index);
    }

    public boolean isVariable() {
        return term instanceof Variable;
    }

    /** Whether it is this name with arguments. Without any, no name is special. */
    public boolean applies(String operator) {
        return !parts.isEmpty() && name().equals(operator);
    }

    public Expression rename(Function<Variable, Term> variables) {
        return new Expression(
                term.substitute(variables),
                parts.stream().map(part -> part.rename(variables)).toList(),
                span);
    }

    /** Visits this expression and then each one inside it. */
    public void forEach(Consumer<Expression> visitor) {
        visitor.accept(this);
        parts.forEach(part -> part.forEach(visitor));
    }
}
