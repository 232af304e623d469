package gdlanalyze.analyses.play.search;

import com.carrotsearch.hppc.IntArrayList;

/** One way down a {@link Tree}, and the moves of the playout after it. It is used again and again. */
final class Descent {
    final IntArrayList nodes = new IntArrayList();
    /** For each node, the edge of each role. */
    final IntArrayList edges = new IntArrayList();

    /** Those that a role chose in the playout. */
    final IntArrayList moves = new IntArrayList();

    void clear() {
        nodes.elementsCount = 0;
        edges.elementsCount = 0;

        moves.elementsCount = 0;
    }

    int lastNode() {
        return nodes.get(nodes.size() - 1);
    }
}
