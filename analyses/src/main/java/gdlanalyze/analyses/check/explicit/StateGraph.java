package gdlanalyze.analyses.check.explicit;

import com.carrotsearch.hppc.IntArrayList;
import gdlanalyze.datalog.lang.Components;
import java.util.Arrays;
import java.util.Optional;

/**
 * The states that breadth-first search has expanded, and their moves. States are numbered in the order found, so a lower
 * number is never further from the initial state. An edge may lead to a state that is not expanded yet.
 */
final class StateGraph {
    final int roles;
    /** Where the edges of each expanded state begin, and then the number of edges. */
    final IntArrayList firstEdge = IntArrayList.from(0);
    /** The target of each edge. */
    final IntArrayList edges = new IntArrayList();
    /** For each state found, the state from which it was first reached. */
    final IntArrayList parents = IntArrayList.from(-1);
    /** For each expanded state and role, the number of legal moves. */
    final IntArrayList moveCounts = new IntArrayList();
    /** For each expanded state and role, the goal as {@link GoalReader} gives it. */
    final IntArrayList scores = new IntArrayList();

    StateGraph(int roles) {
        this.roles = roles;
    }

    int expanded() {
        return firstEdge.size() - 1;
    }

    long bytes() {
        return 4L * (firstEdge.buffer.length + edges.buffer.length + parents.buffer.length + 2L * scores.buffer.length);
    }

    /** The states of a shortest play to a state. */
    IntArrayList pathTo(int state) {
        IntArrayList path = new IntArrayList();
        for (int at = state; at >= 0; at = parents.get(at)) {
            path.add(at);
        }
        path.reverse();
        return path;
    }

    int depth(int state) {
        return pathTo(state).size() - 1;
    }

    /** Which of the joint moves of a state leads to another. */
    int ordinal(int from, int to) {
        int edge = firstEdge.get(from);
        while (edges.get(edge) != to) {
            edge++;
        }
        return edge - firstEdge.get(from);
    }

    /** The components, in which a state that is not expanded has no edges. */
    Components components() {
        int[] first = Arrays.copyOf(firstEdge.buffer, parents.size() + 1);
        Arrays.fill(first, firstEdge.size(), first.length, edges.size());
        return Components.find(first, edges.buffer);
    }

    /** The length of the longest play, in a complete graph without cycles. */
    int longestPlay(Components components) {
        int[] longest = new int[expanded()];
        for (int state : components.order()) {
            for (int edge = firstEdge.get(state); edge < firstEdge.get(state + 1); edge++) {
                longest[state] = Math.max(longest[state], longest[edges.get(edge)] + 1);
            }
        }
        return longest[0];
    }

    /** The states of a shortest play in whose last move a player's goal falls. */
    Optional<IntArrayList> firstFall(int[] players) {
        for (int state = 0; state < expanded(); state++) {
            for (int edge = firstEdge.get(state); edge < firstEdge.get(state + 1); edge++) {
                int next = edges.get(edge);
                for (int role : players) {
                    if (next < expanded()
                            && GoalReader.falls(scores.get(state * roles + role), scores.get(next * roles + role))) {
                        IntArrayList path = pathTo(state);
                        path.add(next);
                        return Optional.of(path);
                    }
                }
            }
        }
        return Optional.empty();
    }
}
