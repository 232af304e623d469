package gdlanalyze.reports.export;

import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Comparison;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Rule;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a game for clingo. Add the facts {@code true(F)} and {@code does(R, M)} of a state and a move, and the one answer set says the rest. */
public final class Asp {
    private Asp() {}

    public static String write(Game game) {
        StringBuilder text =
                new StringBuilder("%").append(" Add the facts true(F) and does(R,M) of a state and a joint move.\n");
        Stream.concat(
                        Stream.of(Keywords.TRUE, Keywords.DOES),
                        game.program().stream()
                                .flatMap(rule -> rule.atoms().stream())
                                .map(Literal.Atom::relation))
                .distinct()
                .filter(relation -> !game.graph().defined().contains(relation))
                .forEach(relation -> text.append("#defined ")
                        .append(name(relation.name()))
                        .append('/')
                        .append(relation.arity())
                        .append(".\n"));
        for (Rule rule : game.program()) {
            Map<Variable, String> variables = new HashMap<>();
            text.append(atom(rule.head(), variables))
                    .append(rule.body().stream()
                            .map(literal -> literal(literal, variables))
                            .collect(Collectors.joining("; ", rule.body().isEmpty() ? "" : " :- ", ".\n")));
        }
        return text.toString();
    }

    private static String literal(Literal literal, Map<Variable, String> variables) {
        if (literal instanceof Literal.Atom atom) {
            return (atom.positive() ? "" : "not ") + atom(atom.atom(), variables);
        }
        List<String> tests = ((Literal.Filter) literal)
                .anyOf().stream()
                        .map(test -> term(test.left(), variables)
                                + (test.operator() == Comparison.Operator.EQUAL ? " = " : " != ")
                                + term(test.right(), variables))
                        .toList();
        return tests.size() == 1
                ? tests.get(0)
                : tests.stream().map(test -> "1 : " + test).collect(Collectors.joining("; ", "#count { ", " } > 0"));
    }

    private static String atom(Struct atom, Map<Variable, String> variables) {
        return name(atom.name())
                + (atom.arity() == 0
                        ? ""
                        : atom.args().stream()
                                .map(arg -> term(arg, variables))
                                .collect(Collectors.joining(",", "(", ")")));
    }

    private static String term(Term term, Map<Variable, String> variables) {
        if (!(term instanceof Struct struct)) {
            return variables.computeIfAbsent((Variable) term, unused -> "V" + variables.size());
        }
        return struct.arity() == 0 && Escapes.isSmallInteger(struct.name()) ? struct.name() : atom(struct, variables);
    }

    private static String name(String symbol) {
        return symbol.matches("[a-z][a-z0-9_]*") && !symbol.equals("not") ? symbol : "_x" + Escapes.identifier(symbol);
    }
}
