package gdlanalyze.datalog.lang;

import com.carrotsearch.hppc.IntArrayList;
import java.util.Arrays;

/**
 * The strongly connected components of a graph, by Tarjan's algorithm without recursion.
 *
 * @param order every node, with each component together and after all that it points to; within a component, nodes
 *     come in the order that depth-first search finished them, so that few edges point forward
 * @param starts where each component begins in {@code order}, and then the number of nodes
 * @param of the component of each node
 */
public record Components(int[] order, int[] starts, int[] of) {
    public int count() {
        return starts.length - 1;
    }

    public int[] members(int component) {
        return Arrays.copyOfRange(order, starts[component], starts[component + 1]);
    }

    /** Node {@code n} points to {@code targets[first[n]]} up to, but not including, {@code targets[first[n + 1]]}. */
    public static Components find(int[] first, int[] targets) {
        int nodes = first.length - 1;
        int[] number = new int[nodes];
        int[] low = new int[nodes];
        int[] cursor = Arrays.copyOf(first, nodes);
        int[] of = new int[nodes];
        Arrays.fill(of, -1);
        int[] order = new int[nodes];
        IntArrayList starts = IntArrayList.from(0);
        IntArrayList path = new IntArrayList();
        IntArrayList finished = new IntArrayList();
        int visited = 0;
        int placed = 0;
        for (int root = 0; root < nodes; root++) {
            if (number[root] == 0) {
                path.add(root);
                number[root] = low[root] = ++visited;
            }
            while (!path.isEmpty()) {
                int node = path.get(path.size() - 1);
                if (cursor[node] < first[node + 1]) {
                    int target = targets[cursor[node]];
                    if (number[target] == 0) {
                        path.add(target);
                        number[target] = low[target] = ++visited;
                        continue;
                    }
                    if (of[target] < 0) {
                        low[node] = Math.min(low[node], low[target]);
                    }
                    cursor[node]++;
                    continue;
                }
                path.elementsCount--;
                finished.add(node);
                if (low[node] == number[node]) {
                    int from = finished.size() - 1;
                    while (from > 0 && number[finished.get(from - 1)] > number[node]) {
                        from--;
                    }
                    for (int i = from; i < finished.size(); i++) {
                        order[placed++] = finished.get(i);
                        of[finished.get(i)] = starts.size() - 1;
                    }
                    finished.elementsCount = from;
                    starts.add(placed);
                }
            }
        }
        return new Components(order, starts.toArray(), of);
    }
}
