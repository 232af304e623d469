package gdlanalyze.datalog.gdl.domain;

import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of ground terms: some names, each with a domain for each of its arguments; or else every term. */
public final class Domain {
    private final Map<Signature, List<Domain>> forms = new LinkedHashMap<>();
    private boolean any;

    static Domain ofAnything() {
        Domain domain = new Domain();
        domain.any = true;
        return domain;
    }

    /** Whether nothing is known, as happens where terms nest very deeply. */
    public boolean isAnything() {
        return any;
    }

    /** Whether it is known to hold finitely many terms. */
    public boolean isFinite() {
        return !any && forms.values().stream().flatMap(List::stream).allMatch(Domain::isFinite);
    }

    public boolean isEmpty() {
        return !any && forms.isEmpty();
    }

    /** The constants and functions that its terms start with, in the order of terms. */
    public List<Signature> names() {
        List<Signature> names = new ArrayList<>(forms.keySet());
        names.sort(TermOrder::compare);
        return names;
    }

    public boolean has(Signature name) {
        return any || forms.containsKey(name);
    }

    /** What can stand at one argument of the terms that start with a name. */
    public Domain argument(Signature name, int index) {
        List<Domain> args = forms.get(name);
        return any ? this : args == null ? new Domain() : args.get(index);
    }

    /** Whether the domain may hold an instance of the term. */
    public boolean admits(Term term) {
        if (!(term instanceof Struct struct)) {
            return !isEmpty();
        }
        boolean fits = has(struct.signature());
        for (int i = 0; fits && i < struct.arity(); i++) {
            fits = argument(struct.signature(), i).admits(struct.arg(i));
        }
        return fits;
    }

    /** The terms that are in both. */
    public Domain meet(Domain other) {
        if (any || other.any || this == other) {
            return any ? other : this;
        }
        if (other.forms.size() < forms.size()) {
            return other.meet(this);
        }
        Domain both = new Domain();
        forms.forEach((name, mine) -> {
            List<Domain> theirs = other.forms.get(name);
            if (theirs != null) {
                both.forms.put(
                        name,
                        mine.isEmpty()
                                ? mine
                                : IntStream.range(0, mine.size())
                                        .mapToObj(i -> mine.get(i).meet(theirs.get(i)))
                                        .toList());
            }
        });
        return both;
    }

    /** Every term, in order, unless there are more than {@code most}. */
    public Optional<List<Struct>> terms(int most) {
        List<Struct> terms = new ArrayList<>();
        for (Signature name : names()) {
            List<List<Term>> tuples = List.of(List.of());
            for (int i = 0; i < name.arity(); i++) {
                Optional<List<Struct>> values = argument(name, i).terms(most);
                if (values.isEmpty() || (long) tuples.size() * values.get().size() > most) {
                    return Optional.empty();
                }
                tuples = tuples.stream()
                        .flatMap(tuple -> values.get().stream()
                                .map(value -> Stream.concat(tuple.stream(), Stream.of(value))
                                        .toList()))
                        .toList();
            }
            tuples.forEach(tuple -> terms.add(new Struct(name.name(), tuple)));
        }
        return any || terms.size() > most ? Optional.empty() : Optional.of(terms);
    }

    int size() {
        return forms.size();
    }

    /** Adds the instances of a term, giving up below {@code depth}. The result is the number of changes. */
    int add(Term term, Map<Variable, Domain> values, int depth) {
        if (!(term instanceof Struct struct)) {
            Domain value = values.get((Variable) term);
            return value == null ? 0 : addAll(value, depth);
        }
        int changes = open(struct.signature(), depth);
        for (int i = 0; i < struct.arity() && !any; i++) {
            changes += argument(struct.signature(), i).add(struct.arg(i), values, depth - 1);
        }
        return changes;
    }

    private int addAll(Domain other, int depth) {
        if (other.any && !any) {
            return giveUp();
        }
        int changes = 0;
        // A copy, because the other domain may be a part of this one.
        for (Signature name : any || other == this ? List.<Signature>of() : List.copyOf(other.forms.keySet())) {
            changes += open(name, depth);
            for (int i = 0; i < name.arity() && !any; i++) {
                changes += argument(name, i).addAll(other.argument(name, i), depth - 1);
            }
        }
        return changes;
    }

    private int open(Signature name, int depth) {
        if (has(name)) {
            return 0;
        }
        if (name.arity() > 0 && depth <= 0) {
            return giveUp();
        }
        forms.put(
                name,
                name.arity() == 0
                        ? List.of()
                        : Stream.generate(Domain::new).limit(name.arity()).toList());
        return 1;
    }

    private int giveUp() {
        any = true;
        forms.clear();
        return 1;
    }
}
