package gdlanalyze.analyses.kernel;

import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Unifier;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Compares rules as conjunctive queries. A negation or a comparison is a condition like any other, and is not looked into. */
final class Subsumption {
    private Subsumption() {}

    /** Whether an instance of the first rule has the head of the second, and no condition that the second lacks. */
    static boolean subsumes(Rule general, Rule special, Budget budget) {
        budget.spend(100);
        Map<Variable, Term> values = new HashMap<>();
        return Unifier.match(general.head(), special.head(), values)
                && embeds(terms(general), terms(special), values, budget);
    }

    /** The head and the conditions, without their places in the text. */
    static List<Struct> form(Rule rule) {
        return Stream.concat(Stream.of(rule.head()), terms(rule).stream()).toList();
    }

    private static boolean embeds(
            List<Struct> wanted, List<Struct> present, Map<Variable, Term> values, Budget budget) {
        budget.spend(200L * present.size());
        return wanted.isEmpty()
                || present.stream().anyMatch(condition -> {
                    Map<Variable, Term> more = new HashMap<>(values);
                    return Unifier.match(wanted.get(0), condition, more)
                            && embeds(wanted.subList(1, wanted.size()), present, more, budget);
                });
    }

    private static List<Struct> terms(Rule rule) {
        return rule.body().stream()
                .map(condition -> condition instanceof Literal.Atom atom
                        ? Struct.of(atom.positive() ? "+" : "-", atom.atom())
                        : Struct.of(
                                "?",
                                ((Literal.Filter) condition)
                                        .anyOf().stream()
                                                .map(one ->
                                                        Struct.of(one.operator().name(), one.left(), one.right()))
                                                .toArray(Term[]::new)))
                .toList();
    }
}
