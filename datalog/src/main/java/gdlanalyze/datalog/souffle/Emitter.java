package gdlanalyze.datalog.souffle;

import gdlanalyze.datalog.join.JoinOrder;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes stratified rules as a Soufflé program. Relations and symbols become numbers, so no text of the source reaches it.
 * A term is a record of its functor and its list of arguments.
 */
final class Emitter {
    private static final String PREAMBLE = """
            .type T = [functor: number, arguments: L]
            .type L = [first: T, rest: L]
            .functor gdl_tick(term: T): number stateful
            .functor gdl_compare(left: T, right: T): number stateful
            """;

    private final Map<Signature, Integer> relations = new LinkedHashMap<>();
    private final Map<Signature, Integer> functors = new LinkedHashMap<>();
    private final Map<Variable, Integer> variables = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    /** The program, and what its numbers stand for. Every relation is both an input and an output. */
    record Emitted(String source, List<Signature> relations, List<Signature> functors) {}

    private Emitter() {}

    static Emitted emit(List<Rule> rules) {
        Emitter emitter = new Emitter();
        rules.forEach(emitter::rule);
        StringBuilder source = new StringBuilder(PREAMBLE);
        emitter.relations.forEach((relation, number) -> {
            String columns = IntStream.range(0, relation.arity())
                    .mapToObj(i -> ", c" + i + ": T")
                    .collect(Collectors.joining());
            source.append(".decl r" + number + "(zero: number" + columns + ")\n.input r" + number + "\n.output r"
                    + number + "\n");
        });
        return new Emitted(
                source.append(emitter.text).toString(),
                List.copyOf(emitter.relations.keySet()),
                List.copyOf(emitter.functors.keySet()));
    }

    private void rule(Rule rule) {
        variables.clear();
        StringJoiner body = new StringJoiner(", ");
        List<Literal> joined =
                JoinOrder.plan(
                                rule.body(),
                                Set.of(),
                                (position, bound) -> unbound(rule.body().get(position), bound))
                        .stream()
                        .map(stage -> rule.body().get(stage.position()))
                        .toList();
        for (Literal literal : joined) {
            if (literal instanceof Literal.Atom atom) {
                body.add((atom.positive() ? "" : "!") + atom(atom.atom()));
            } else {
                body.add(filter((Literal.Filter) literal));
            }
        }
        // Soufflé makes a test as soon as it can, so this one names the variable that is bound last.
        Rule.boundBy(joined).stream()
                .reduce((earlier, later) -> later)
                .ifPresent(last -> body.add("@gdl_tick(" + term(last) + ") = 0"));
        text.append(atom(rule.head())).append(" :- ").append(body).append(".\n");
    }

    /** Soufflé joins in the order given, and has no sizes to go by, so an atom that shares a variable comes first. */
    private static double unbound(Literal literal, Set<Variable> bound) {
        return Collections.disjoint(literal.variables(), bound) ? 1 : 0;
    }

    private String filter(Literal.Filter filter) {
        StringJoiner alternatives = new StringJoiner(" ; ", "(", ")");
        for (Comparison comparison : filter.anyOf()) {
            String operator = switch (comparison.operator()) {
                case EQUAL -> " = 0";
                case DIFFERENT -> " != 0";
                case LESS -> " < 0";
                case AT_MOST -> " <= 0";
            };
            alternatives.add(
                    "@gdl_compare(" + term(comparison.left()) + ", " + term(comparison.right()) + ")" + operator);
        }
        return alternatives.toString();
    }

    private String atom(Struct atom) {
        StringJoiner args = new StringJoiner(", ", "r" + number(relations, atom.signature()) + "(", ")").add("0");
        atom.args().forEach(arg -> args.add(term(arg)));
        return args.toString();
    }

    private String term(Term term) {
        if (!(term instanceof Struct struct)) {
            return "v" + number(variables, (Variable) term);
        }
        StringBuilder record = new StringBuilder("[" + number(functors, struct.signature()) + ", ");
        struct.args().forEach(arg -> record.append('[').append(term(arg)).append(", "));
        return record + "nil" + "]".repeat(struct.arity() + 1);
    }

    private static <K> int number(Map<K, Integer> numbers, K key) {
        return numbers.computeIfAbsent(key, unused -> numbers.size());
    }
}
