package gdlanalyze.datalog.lang;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The relations of a program, each with its stratum. */
public final class Strata {
    /** That one relation reads another. */
    public record Edge(Signature read, Signature reader, boolean positive) {}

    private final Map<Signature, Integer> strata = new LinkedHashMap<>();

    private final Set<Edge> edges = new LinkedHashSet<>();

    private Strata() {}

    public static Strata of(DependencyGraph graph) {
        Strata found = new Strata();
        for (DependencyGraph.Component component : graph.components()) {
            int stratum = 0;

            for (Rule rule : component.rules()) {
                for (Literal.Atom atom : rule.atoms()) {
                    found.edges.add(new Edge(atom.relation(), rule.relation(), atom.positive()));
                    if (!component.relations().contains(atom.relation())) {
                        stratum = Math.max(
                                stratum,
                                found.strata.computeIfAbsent(atom.relation(), unused -> 0) + (atom.positive() ? 0 : 1));
                    }
                }
            }
            for (Signature relation : component.relations()) {
                found.strata.put(relation, stratum);
            }
        }
        return found;
    }

    public List<Signature> relations() {
        return List.copyOf(strata.keySet());
    }

    public List<Edge> edges() {
        return List.copyOf(edges);
    }

    public int stratum(Signature relation) {
        return strata.getOrDefault(relation, 0);
    }
}
