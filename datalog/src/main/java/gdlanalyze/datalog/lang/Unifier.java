package gdlanalyze.datalog.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the most general substitution that makes terms equal. */
public final class Unifier {
    private final Map<Variable, Term> bindings = new HashMap<>();
    private Optional<Variable> cyclic = Optional.empty();

    /** Whether two terms from different rules have a common instance. */
    public static boolean overlap(Term one, Term other) {
        return new Unifier().unify(one, other.substitute(variable -> new Variable(" " + variable.name())));
    }

    /** Whether {@code specific} is {@code general} with terms in place of its variables. */
    public static boolean subsumes(Term general, Term specific) {
        return match(general, specific, new HashMap<>());
    }

    /** Extends {@code values} so that they make the pattern equal to the term, whose own variables stay as they are. */
    public static boolean match(Term pattern, Term term, Map<Variable, Term> values) {
        if (pattern instanceof Variable variable) {
            Term known = values.putIfAbsent(variable, term);
            return known == null || known.equals(term);
        }
        Struct wanted = (Struct) pattern;
        if (!(term instanceof Struct given)
                || given.arity() != wanted.arity()
                || !given.name().equals(wanted.name())) {
            return false;
        }
        for (int i = 0; i < wanted.arity(); i++) {
            if (!match(wanted.arg(i), given.arg(i), values)) {
                return false;
            }
        }
        return true;
    }

    /** Like {@link #overlap}, but takes each variable as a wildcard, even one that occurs twice. */
    public static boolean mayOverlap(Term one, Term other) {
        if (!(one instanceof Struct a && other instanceof Struct b)) {
            return true;
        }
        boolean fits = a.arity() == b.arity() && a.name().equals(b.name());
        for (int i = 0; fits && i < a.arity(); i++) {
            fits = mayOverlap(a.arg(i), b.arg(i));
        }
        return fits;
    }

    /** Extends the substitution so that the terms are equal. After a failure it is of no further use. */
    public boolean unify(Term one, Term other) {
        Term left = resolve(one);
        Term right = resolve(other);
        if (left instanceof Struct a && right instanceof Struct b) {
            boolean same = a.arity() == b.arity() && a.name().equals(b.name());
            for (int i = 0; same && i < a.arity(); i++) {
                same = unify(a.arg(i), b.arg(i));
            }
            return same;
        }
        return left instanceof Variable variable ? bind(variable, right) : bind((Variable) right, left);
    }

    /** A unifier that can be extended without changing this one. */
    public Unifier copy() {
        Unifier copy = new Unifier();
        copy.bindings.putAll(bindings);
        return copy;
    }

    /** After a failure, the variable that would have had to contain itself, if that was the cause. */
    public Optional<Variable> cyclic() {
        return cyclic;
    }

    /** The term under the substitution so far. */
    public Term resolve(Term term) {
        return term.substitute(variable -> {
            Term value = bindings.get(variable);
            return value == null ? variable : resolve(value);
        });
    }

    private boolean bind(Variable variable, Term value) {
        if (value.variables().contains(variable)) {
            cyclic = value.equals(variable) ? cyclic : Optional.of(variable);
            return value.equals(variable);
        }
        bindings.put(variable, value);
        return true;
    }
}
