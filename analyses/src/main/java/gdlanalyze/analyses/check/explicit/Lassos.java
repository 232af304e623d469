package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import gdlanalyze.datalog.lang.Components;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a shortest play that returns to one of its own states. */
final class Lassos {
    // A search from every state on a cycle is quadratic. Past this many edges the best so far is kept.
    private static final long MAX_EDGES = 30_000_000;

    /** The states of the play, of which the last is the one at {@code loopStart}. */
    record Lasso(IntArrayList states, int loopStart) {}

    private final StateGraph graph;
    private final Components components;
    private long edgesFollowed;

    private Lassos(StateGraph graph, Components components) {
        this.graph = graph;
        this.components = components;
    }

    static Optional<Lasso> shortest(StateGraph graph, Components components) {
        return Optional.ofNullable(new Lassos(graph, components).search());
    }

    private @Nullable Lasso search() {
        Lasso best = null;
        for (int state = 0; state < graph.expanded() && (best == null || edgesFollowed < MAX_EDGES); state++) {
            if (!isOnCycle(state)) {
                continue;
            }
            IntArrayList path = graph.pathTo(state);
            int depth = path.size() - 1;
            int allowed = best == null ? Integer.MAX_VALUE : best.states().size() - 2 - depth;
            if (allowed < 1) {
                break;
            }
            IntArrayList cycle = cycle(state, allowed);
            if (!cycle.isEmpty()) {
                path.addAll(cycle);
                best = new Lasso(path, depth);
            }
        }
        return best;
    }

    private boolean isOnCycle(int state) {
        for (int edge = graph.firstEdge.get(state); edge < graph.firstEdge.get(state + 1); edge++) {
            if (components.of()[graph.edges.get(edge)] == components.of()[state]) {
                return true;
            }
        }
        return false;
    }

    /** The states after each move of a shortest cycle through a state; none if that takes more moves than allowed. */
    private IntArrayList cycle(int start, int allowed) {
        IntIntHashMap reachedFrom = new IntIntHashMap();
        IntArrayList layer = IntArrayList.from(start);
        for (int length = 1; length <= allowed && !layer.isEmpty() && !reachedFrom.containsKey(start); length++) {
            IntArrayList next = new IntArrayList();
            for (int i = 0; i < layer.size(); i++) {
                int state = layer.get(i);
                for (int edge = graph.firstEdge.get(state); edge < graph.firstEdge.get(state + 1); edge++) {
                    int target = graph.edges.get(edge);
                    edgesFollowed++;
                    // Cycles through an earlier state were tried from there.
                    boolean inside = target >= start
                            && components.of()[target] == components.of()[start];
                    if (inside && reachedFrom.putIfAbsent(target, state)) {
                        next.add(target);
                    }
                }
            }
            layer = next;
        }
        IntArrayList cycle = new IntArrayList();
        if (reachedFrom.containsKey(start)) {
            int at = start;
            do {
                cycle.add(at);
                at = reachedFrom.get(at);
            } while (at != start);
        }
        cycle.reverse();
        return cycle;
    }
}
