package gdlanalyze.datalog.lang;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;

/** One condition in the body of a rule. Only a positive {@link Atom} binds variables. */
public sealed interface Literal {
    Span span();

    Set<Variable> variables();

    Literal substitute(Function<Variable, Term> values);

    /** Whether this is a positive atom. */
    default boolean binds() {
        return this instanceof Atom atom && atom.positive();
    }

    /** An atom that must hold, or must not. */
    record Atom(Struct atom, boolean positive, Span span) implements Literal {
        public Signature relation() {
            return atom.signature();
        }

        @Override
        public Set<Variable> variables() {
            return atom.variables();
        }

        @Override
        public Atom substitute(Function<Variable, Term> values) {
            return new Atom(atom.substitute(values), positive, span);
        }

        @Override
        public String toString() {
            return positive ? atom.toString() : "(not " + atom + ")";
        }
    }

    /** Comparisons of which at least one must hold. Keeping them together spares multiplying out an {@code or}. */
    record Filter(List<Comparison> anyOf, Span span) implements Literal {
        public Filter {
            anyOf = List.copyOf(anyOf);
        }

        @Override
        public Set<Variable> variables() {
            Set<Variable> found = new LinkedHashSet<>();
            for (Comparison comparison : anyOf) {
                comparison.left().collectVariables(found);
                comparison.right().collectVariables(found);
            }
            return found;
        }

        @Override
        public Filter substitute(Function<Variable, Term> values) {
            List<Comparison> replaced = new ArrayList<>();
            for (Comparison one : anyOf) {
                replaced.add(new Comparison(
                        one.operator(),
                        one.left().substitute(values),
                        one.right().substitute(values)));
            }
            return new Filter(replaced, span);
        }

        @Override
        public String toString() {
            StringJoiner text = anyOf.size() == 1 ? new StringJoiner("") : new StringJoiner(" ", "(or ", ")");
            anyOf.forEach(comparison -> text.add(comparison.toString()));
            return text.toString();
        }
    }
}
