package gdlanalyze.datalog.gdl.symbol;

import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.lang.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Which relations read which, by the names that the author wrote. In Epilog, actions and fluents count as relations. */
public record RelationGraph(List<Node> nodes, List<Edge> edges) {
    /** A relation, and the clauses that define it. */
    public record Node(String name, boolean isKeyword, List<Span> clauses) {}

    /** Between two positions in the list of nodes. */
    public record Edge(int read, int reader, boolean positive) {}

    public static RelationGraph of(SymbolIndex index) {
        Map<Symbol, Integer> numbers = new HashMap<>();
        List<Node> nodes = new ArrayList<>();
        ToIntFunction<Occurrence> number = one -> numbers.computeIfAbsent(one.symbol(), symbol -> {
            nodes.add(new Node(one.spelled(), Keywords.named(symbol.name()).isPresent(), new ArrayList<>()));
            return nodes.size() - 1;
        });
        Set<Edge> edges = new LinkedHashSet<>();
        for (Clause clause : index.clauses()) {
            int head = number.applyAsInt(clause.head());
            nodes.get(head).clauses().add(clause.span());
            clause.occurrences().stream()
                    .filter(one -> one.isRead() && one.within().isEmpty())
                    .forEach(one ->
                            edges.add(new Edge(number.applyAsInt(one), head, one.use() == Occurrence.Use.READS)));
        }
        return new RelationGraph(List.copyOf(nodes), List.copyOf(edges));
    }
}
