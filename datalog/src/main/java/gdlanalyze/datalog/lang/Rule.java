package gdlanalyze.datalog.lang;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** A Datalog rule, or a fact if the body is empty. {@code origin} is the source rule that it was made from. */
public record Rule(Struct head, List<Literal> body, Span origin) {
    public Rule {
        body = List.copyOf(body);
    }

    public Signature relation() {
        return head.signature();
    }

    /** The literals that read a relation, positive or negative. */
    public List<Literal.Atom> atoms() {
        List<Literal.Atom> atoms = new ArrayList<>();
        for (Literal literal : body) {
            if (literal instanceof Literal.Atom atom) {
                atoms.add(atom);
            }
        }
        return atoms;
    }

    /** The variables that positive atoms bind. In a safe rule there are no others. */
    public Set<Variable> boundVariables() {
        return boundBy(body);
    }

    /** The variables that the positive atoms among {@code literals} bind. */
    public static Set<Variable> boundBy(Collection<? extends Literal> literals) {
        Set<Variable> bound = new LinkedHashSet<>();
        for (Literal literal : literals) {
            if (literal.binds()) {
                bound.addAll(literal.variables());
            }
        }
        return bound;
    }

    public Rule substitute(Function<Variable, Term> values) {
        List<Literal> replaced = new ArrayList<>();
        for (Literal literal : body) {
            replaced.add(literal.substitute(values));
        }
        return new Rule(head.substitute(values), replaced, origin);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ", "(<= " + head + " ", ")").setEmptyValue(head.toString());
        body.forEach(literal -> text.add(literal.toString()));
        return text.toString();
    }
}
