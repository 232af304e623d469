package gdlanalyze.datalog.gdl.lower;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A way in which a relation is called.
 *
 * @param pattern what each call, and each head of its rules, is an instance of
 * @param inputs the variables of the pattern to which the caller gives values
 */
record Mode(Struct pattern, List<Variable> inputs) {
    /** The mode of a call. Each part that has a value becomes an input, so that calls differ only in what is free. */
    static Mode of(Struct call, Predicate<Term> hasValue) {
        List<Variable> inputs = new ArrayList<>();
        Map<Term, Variable> free = new HashMap<>();
        return new Mode(call.mapArgs(arg -> generalize(arg, hasValue, inputs, free)), inputs);
    }

    private static Term generalize(
            Term term, Predicate<Term> hasValue, List<Variable> inputs, Map<Term, Variable> free) {
        if (hasValue.test(term)) {
            inputs.add(new Variable("? in" + inputs.size()));
            return inputs.get(inputs.size() - 1);
        }
        return term instanceof Struct struct
                ? struct.mapArgs(arg -> generalize(arg, hasValue, inputs, free))
                : free.computeIfAbsent(term, unused -> new Variable("? out" + free.size()));
    }

    /** The mode in which every argument is a free variable of its own. */
    static Mode free(Signature relation) {
        return of(relation.generalAtom(), term -> false);
    }

    /** What stands in the place of the inputs in a call or a head, whatever its name. */
    List<Term> inputsOf(Struct atom) {
        Map<Variable, Term> values = new HashMap<>();
        Unifier.match(pattern, new Struct(pattern.name(), atom.args()), values);
        return inputs.stream().map(input -> input.substitute(values::get)).toList();
    }
}
