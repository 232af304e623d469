package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** How the cost models pass values in and out of rules. A call has a {@link Scene#HOLE} wherever it has no value. */
final class Calls {
    private Calls() {}

    /** Gives the variables of a head what the call knows of them, and says whether the two fit. */
    static boolean pass(Term head, Term goal, Map<Variable, Term> values) {
        if (head instanceof Variable variable && !(goal instanceof Variable)) {
            Term known = values.putIfAbsent(variable, goal);
            return known == null || Unifier.mayOverlap(known, goal);
        }
        boolean fits = true;
        for (int i = 0;
                fits && head instanceof Struct pattern && goal instanceof Struct given && i < pattern.arity();
                i++) {
            fits = pass(pattern.arg(i), given.arg(i), values);
        }
        return fits;
    }

    static Struct instance(Struct term, Map<Variable, Term> values) {
        return term.substitute(variable -> values.getOrDefault(variable, Scene.HOLE));
    }

    /** The values after an answer to a condition; none if it does not fit. */
    static Optional<Map<Variable, Term>> extend(Map<Variable, Term> values, Struct condition, Struct answer) {
        Map<Variable, Term> more = new HashMap<>(values);
        more.values().removeIf(value -> !value.isGround());
        return Unifier.match(condition, answer, more) ? Optional.of(more) : Optional.empty();
    }
}
