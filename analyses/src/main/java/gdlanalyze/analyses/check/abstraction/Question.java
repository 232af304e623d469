package gdlanalyze.analyses.check.abstraction;

import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Span;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A yes-or-no question about a state: whether some conditions hold together for any values of their variables. Two that differ only in the names
 * of their variables are equal, which is how an abstraction knows that "has a move" and "may move" agree.
 */
record Question(List<Literal> conditions) {
    static Question of(List<Literal> conditions) {
        Map<Variable, Term> numbered = new HashMap<>();
        return new Question(conditions.stream()
                .sorted(Comparator.comparing(condition ->
                        condition.substitute(variable -> new Variable("?")).toString()))
                .map(condition -> withoutPlace(condition)
                        .substitute(variable ->
                                numbered.computeIfAbsent(variable, unused -> new Variable("?" + numbered.size()))))
                .toList());
    }

    private static Literal withoutPlace(Literal condition) {
        return condition instanceof Literal.Atom atom
                ? new Literal.Atom(atom.atom(), atom.positive(), Span.START)
                : new Literal.Filter(((Literal.Filter) condition).anyOf(), Span.START);
    }

    /** The parts of a body that share no variable but those that are {@code given}. */
    static List<List<Literal>> parts(List<Literal> body, Set<Variable> given) {
        List<List<Literal>> parts = new ArrayList<>();
        for (Literal condition : body) {
            Set<Variable> own = new HashSet<>(condition.variables());
            own.removeAll(given);
            List<List<Literal>> joined = parts.stream()
                    .filter(part -> part.stream().anyMatch(other -> !Collections.disjoint(other.variables(), own)))
                    .toList();
            parts.removeAll(joined);
            parts.add(Stream.concat(joined.stream().flatMap(List::stream), Stream.of(condition))
                    .toList());
        }
        return parts;
    }

    /** The atom, if that is all that it asks. */
    Optional<Struct> atom() {
        return conditions.size() == 1 && conditions.get(0) instanceof Literal.Atom atom && atom.positive()
                ? Optional.of(atom.atom())
                : Optional.empty();
    }
}
