package gdlanalyze.reports.export;

import gdlanalyze.datalog.gdl.Formula;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.Standard;
import gdlanalyze.datalog.lang.DependencyGraph;
import gdlanalyze.datalog.lang.Literal;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import gdlanalyze.datalog.lang.Term;
import gdlanalyze.datalog.lang.Variable;
import gdlanalyze.datalog.store.TermOrder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a game for SWI-Prolog. Relations get the prefix {@code gdl_}, so that none meets a built-in, and those that recurse are tabled. */
public final class Prolog {
    private static final String MACHINE = """
            %% initial_state(-Fluents), set_state(+Fluents) and next_state(+Moves, -Fluents) drive the game.
            %% Moves is a list of Role-Move. Ask gdl_legal/2, gdl_terminal/0 and gdl_goal/2 about the state that is set.
            :- style_check(-singleton).
            :- style_check(-no_effect).
            :- set_prolog_flag(optimise_unify, false).
            initial_state(Fluents) :- findall(F, gdl_init(F), All), sort(All, Fluents).
            set_state(Fluents) :- retractall(gdl_true(_)), retractall(gdl_does(_, _)), add_fluents(Fluents), forget_tables.
            add_fluents([]).
            add_fluents([F|Rest]) :- assertz(gdl_true(F)), add_fluents(Rest).
            next_state(Moves, Fluents) :-
                retractall(gdl_does(_, _)), forall(member(R-M, Moves), assertz(gdl_does(R, M))), forget_move_tables,
                findall(F, gdl_next(F), All), sort(All, Fluents).
            forget_tables :- %s.
            forget_move_tables :- %s.
            """;

    private Prolog() {}

    public static String write(Game game) {
        List<SourceRule> rules = Standard.rules(game);
        DependencyGraph graph = SourceRule.dependencies(rules);
        List<Signature> tabled =
                graph.recursive().stream().sorted(TermOrder::compare).toList();
        Function<Signature, String> forget = input -> Stream.concat(
                        tabled.stream()
                                .filter(graph.above(List.of(input))::contains)
                                .map(relation -> "abolish_table_subgoals("
                                        + atom(relation.generalAtom(), new HashMap<>()) + ")"),
                        Stream.of("true"))
                .collect(Collectors.joining(", "));
        StringBuilder text =
                new StringBuilder(MACHINE.formatted(forget.apply(Keywords.TRUE), forget.apply(Keywords.DOES)));
        Stream.concat(
                        Keywords.ALL.stream(),
                        rules.stream().flatMap(rule -> rule.atoms().stream()).map(Literal.Atom::relation))
                .distinct()
                .filter(relation -> !graph.defined().contains(relation))
                .forEach(relation ->
                        text.append(":- dynamic ").append(indicator(relation)).append(".\n"));
        tabled.forEach(
                relation -> text.append(":- table ").append(indicator(relation)).append(".\n"));
        rules.stream()
                .collect(Collectors.groupingBy(SourceRule::relation, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .forEach(rule -> {
                    Map<Variable, String> variables = new HashMap<>();
                    text.append(atom(rule.head(), variables))
                            .append(rule.body().stream()
                                    .map(formula -> condition(formula, variables))
                                    .collect(
                                            Collectors.joining(", ", rule.body().isEmpty() ? "" : " :- ", ".\n")));
                });
        return text.toString();
    }

    private static String condition(Formula formula, Map<Variable, String> variables) {
        if (formula instanceof Formula.Not not) {
            return "\\+ " + condition(not.operand(), variables);
        }
        if (formula instanceof Formula.Junction junction) {
            return junction.operands().stream()
                    .map(branch -> condition(branch, variables))
                    .collect(Collectors.joining(" ; ", "(", ")"));
        }
        return formula instanceof Formula.Distinct distinct
                ? term(distinct.left(), variables) + " \\== " + term(distinct.right(), variables)
                : atom(formula.asTerm(), variables);
    }

    private static String indicator(Signature relation) {
        return name("gdl_" + relation.name()) + "/" + relation.arity();
    }

    private static String atom(Struct atom, Map<Variable, String> variables) {
        return term(new Struct("gdl_" + atom.name(), atom.args()), variables);
    }

    private static String term(Term term, Map<Variable, String> variables) {
        if (!(term instanceof Struct struct)) {
            return variables.computeIfAbsent((Variable) term, unused -> "V" + variables.size());
        }
        if (struct.arity() == 0) {
            // In brackets, a constant that is also an operator is only a constant.
            return Escapes.isSmallInteger(struct.name())
                    ? struct.name()
                    : struct.name().startsWith("gdl_") ? name(struct.name()) : "(" + name(struct.name()) + ")";
        }
        return name(struct.name())
                + struct.args().stream()
                        .map(arg -> term(arg, variables).replaceFirst("^\\(([a-z0-9_]+)\\)$", "$1"))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String name(String symbol) {
        // SWI-Prolog would take a term named '.' for a call on a dictionary.
        return symbol.matches("[a-z][a-z0-9_]*")
                ? symbol
                : Escapes.quoted(
                        symbol.equals(".") ? "(2e)" : symbol, '\'', code -> "\\x" + Integer.toHexString(code) + "\\");
    }
}
