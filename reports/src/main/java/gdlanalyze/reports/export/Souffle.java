package gdlanalyze.reports.export;

import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a game for Soufflé. A term is a branch of one algebraic type, by its arity: {@code $T2("mark", $T0("1"), $T0("2"))}. */
public final class Souffle {
    private final Map<Variable, String> variables = new HashMap<>();
    private final Set<Integer> arities = new TreeSet<>(List.of(0));
    private final Set<Signature> relations = new LinkedHashSet<>(Keywords.ALL);

    private Souffle() {}

    public static String write(Game game) {
        if (game.graph().components().stream().anyMatch(DependencyGraph.Component::recursesThroughNegation)) {
            throw new Refusal("a relation depends on its own negation, which Soufflé refuses");
        }
        Souffle writer = new Souffle();
        String rules = game.program().stream().map(writer::rule).collect(Collectors.joining());
        StringBuilder text =
                new StringBuilder("// Add the facts gdl_true_1 and gdl_does_2 of a state and a joint move.\n");
        text.append(writer.arities.stream()
                .map(arity -> "T" + arity + " {name: symbol" + columns(arity, arity > 0) + "}")
                .collect(Collectors.joining(" | ", ".type Term = ", "\n")));
        writer.relations.forEach(relation -> text.append(".decl ")
                .append(name(relation))
                .append('(')
                .append(columns(relation.arity(), false))
                .append(")\n"));
        Keywords.PLAY.forEach(
                keyword -> text.append(".output ").append(name(keyword)).append('\n'));
        return text.append(rules).toString();
    }

    private static String columns(int count, boolean following) {
        return IntStream.range(0, count)
                .mapToObj(i -> "a" + i + ": Term")
                .collect(Collectors.joining(", ", following ? ", " : "", ""));
    }

    private static String name(Signature relation) {
        return "gdl_" + Escapes.identifier(relation.name()) + "_" + relation.arity();
    }

    private String rule(Rule rule) {
        variables.clear();
        return atom(rule.head())
                + rule.body().stream()
                        .map(this::literal)
                        .collect(Collectors.joining(", ", rule.body().isEmpty() ? "" : " :- ", ".\n"));
    }

    private String literal(Literal literal) {
        return literal instanceof Literal.Atom atom
                ? (atom.positive() ? "" : "!") + atom(atom.atom())
                : ((Literal.Filter) literal)
                        .anyOf().stream()
                                .map(test -> term(test.left())
                                        + (test.operator() == Comparison.Operator.EQUAL ? " = " : " != ")
                                        + term(test.right()))
                                .collect(Collectors.joining(" ; ", "(", ")"));
    }

    private String atom(Struct atom) {
        relations.add(atom.signature());
        return name(atom.signature())
                + atom.args().stream().map(this::term).collect(Collectors.joining(", ", "(", ")"));
    }

    private String term(Term term) {
        if (!(term instanceof Struct struct)) {
            return variables.computeIfAbsent((Variable) term, unused -> "v" + variables.size());
        }
        arities.add(struct.arity());
        return Stream.concat(
                        Stream.of(Escapes.quoted(struct.name(), '"', Escapes::bracketed)),
                        struct.args().stream().map(this::term))
                .collect(Collectors.joining(", ", "$T" + struct.arity() + "(", ")"));
    }
}
