package gdlanalyze.reports.export;

import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.RuleSheet;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Strata;
import gdlanalyze.datalog.lang.Struct;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes graphs for Graphviz. A dashed edge is a negation. */
public final class Dot {
    private Dot() {}

    /** Each relation points to those that read it, and the strata are clusters. */
    public static String dependencies(RuleSheet sheet) {
        Strata strata = Strata.of(sheet.dependencies());
        StringBuilder text = new StringBuilder("digraph dependencies {\n  rankdir=LR; node [shape=box];\n");
        Map<Signature, Integer> numbers = new HashMap<>();
        strata.relations().stream()
                .collect(Collectors.groupingBy(strata::stratum, TreeMap::new, Collectors.toList()))
                .forEach((stratum, relations) -> {
                    text.append("  subgraph cluster_")
                            .append(stratum)
                            .append(" {\n    label=\"stratum ")
                            .append(stratum)
                            .append("\";\n");
                    for (Signature relation : relations) {
                        numbers.put(relation, numbers.size());
                        text.append("    n")
                                .append(numbers.get(relation))
                                .append(" [label=")
                                .append(label(sheet.spell(relation.name()) + "/" + relation.arity()))
                                .append(Keywords.ALL.contains(relation) ? ", style=bold" : "")
                                .append("];\n");
                    }
                    text.append("  }\n");
                });
        strata.edges()
                .forEach(edge -> text.append(
                        edge("n" + numbers.get(edge.read()), "n" + numbers.get(edge.reader()), !edge.positive())));
        return text.append("}\n").toString();
    }

    public static String circuit(Circuit circuit, List<Struct> roles) {
        Aig gates = circuit.gates();
        GroundGame game = circuit.game();
        Map<Struct, Integer> outputs =
                new LinkedHashMap<>(Map.of(Keywords.atom(Keywords.TERMINAL), circuit.terminal()));
        BiFunction<Signature, Integer, Struct> move = (keyword, m) -> Keywords.atom(
                keyword, roles.get(circuit.roleOf(m)), game.moves().get(m).term());
        IntStream.range(0, circuit.moves())
                .forEach(m -> outputs.put(move.apply(Keywords.LEGAL, m), circuit.legal()[m]));
        IntStream.range(0, circuit.fluents())
                .forEach(f -> outputs.put(
                        Keywords.atom(Keywords.NEXT, game.fluents().get(f).term()), circuit.next()[f]));
        IntStream.range(0, circuit.goals().length)
                .forEach(g -> outputs.put(
                        Keywords.atom(
                                Keywords.GOAL,
                                roles.get(game.goals().get(g).role()),
                                game.goals().get(g).value()),
                        circuit.goals()[g]));
        StringBuilder text = new StringBuilder("digraph circuit {\n  rankdir=LR; node [shape=box];\n");
        gates.cone(outputs.values().stream().mapToInt(Integer::intValue).toArray()).stream()
                .forEach(node -> {
                    String name = node == 0
                            ? "false"
                            : !gates.isLeaf(node)
                                    ? gates.isFeedback(node) ? "loop" : "and"
                                    : (node <= circuit.fluents()
                                                    ? Keywords.atom(
                                                            Keywords.TRUE,
                                                            game.fluents()
                                                                    .get(node - 1)
                                                                    .term())
                                                    : move.apply(Keywords.DOES, node - 1 - circuit.fluents()))
                                            .toString();
                    text.append("  n")
                            .append(node)
                            .append(" [label=")
                            .append(label(name))
                            .append(gates.isLeaf(node) ? "" : ", shape=ellipse")
                            .append("];\n");
                    for (int operand : gates.isFeedback(node) ? new int[] {gates.source(node)} : gates.operands(node)) {
                        text.append(edge("n" + Aig.node(operand), "n" + node, Aig.isNegated(operand)));
                    }
                });
        int[] count = {0};
        outputs.forEach((atom, literal) -> text.append("  o")
                .append(++count[0])
                .append(" [label=")
                .append(label(atom.toString()))
                .append(", style=bold];\n")
                .append(edge("n" + Aig.node(literal), "o" + count[0], Aig.isNegated(literal))));
        return text.append("}\n").toString();
    }

    private static String edge(String from, String to, boolean negated) {
        return "  " + from + " -> " + to + (negated ? " [style=dashed]" : "") + ";\n";
    }

    private static String label(String text) {
        return Escapes.quoted(text.replace("&", "&amp;"), '"', code -> code == '\\' ? "\\\\" : "&#" + code + ";");
    }
}
