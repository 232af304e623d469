package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds conditions that only repeat what the types of their variables say, such as an index test on a cell's row. */
final class Guards {
    private static final int MAX_ROWS = 20_000;

    private final Function<Signature, Optional<List<Struct>>> rows;
    private final Tables tables;
    // By the atom with its variables renamed, the values that each of them can take, in the order of the variables.
    private final Map<Struct, Optional<List<Set<Term>>>> domains = new HashMap<>();
    private final Map<Signature, Set<Struct>> sets = new HashMap<>();

    /** {@code possible} lists every atom of {@code true} and {@code does} that can hold, or has no entry for them. */
    Guards(Tables tables, Map<Signature, List<Struct>> possible) {
        this.tables = tables;
        this.rows = relation -> Optional.ofNullable(possible.get(relation))
                .or(() -> tables.rows(relation))
                .filter(all -> all.size() <= MAX_ROWS);
    }

    /** Whether a call of a table holds for all values that the other conditions leave its variables. They also bind them. */
    boolean alwaysHolds(Struct atom, List<Formula> others) {
        Optional<List<Struct>> table = tables.rows(atom.signature());
        if (table.isEmpty()) {
            return false;
        }
        List<Struct> instances = List.of(atom);
        for (Variable variable : atom.variables()) {
            Optional<Set<Term>> values = others.stream()
                    .filter(other ->
                            other instanceof Formula.Sentence && other.binds().contains(variable))
                    .flatMap(other -> valuesOf(variable, other.asTerm()).stream())
                    .min(Comparator.comparingInt(Set::size));
            if (values.isEmpty()
                    || (long) instances.size() * values.get().size()
                            > table.get().size()) {
                return false;
            }
            instances = instances.stream()
                    .flatMap(instance -> values.get().stream()
                            .map(value -> instance.substitute(one -> one.equals(variable) ? value : one)))
                    .toList();
        }
        return sets.computeIfAbsent(atom.signature(), unused -> new HashSet<>(table.get()))
                .containsAll(instances);
    }

    private Optional<Set<Term>> valuesOf(Variable variable, Struct binder) {
        List<Variable> variables = List.copyOf(binder.variables());
        return domains.computeIfAbsent(
                        binder.substitute(one -> new Variable("?" + variables.indexOf(one))), this::domainsOf)
                .map(all -> all.get(variables.indexOf(variable)));
    }

    private Optional<List<Set<Term>>> domainsOf(Struct atom) {
        List<Variable> variables = List.copyOf(atom.variables());
        return rows.apply(atom.signature()).map(all -> {
            List<Set<Term>> values = Stream.<Set<Term>>generate(HashSet::new)
                    .limit(variables.size())
                    .toList();
            for (Struct row : all) {
                Map<Variable, Term> match = new HashMap<>();
                if (Unifier.match(atom, row, match)) {
                    match.forEach((variable, value) ->
                            values.get(variables.indexOf(variable)).add(value));
                }
            }
            return values;
        });
    }
}
