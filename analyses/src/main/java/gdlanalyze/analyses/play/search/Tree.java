package gdlanalyze.analyses.play.search;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.LongIntHashMap;
import gdlanalyze.analyses.model.machine.Scores;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The nodes and edges of a search, in arrays of a fixed size, so that memory is bounded and the garbage collector has nothing to trace
 * while the clock runs. A node has an edge for each move of each role.
 */
final class Tree {
    static final int NONE = -1;
    /** In place of the one role that chooses: several do, or chance does. */
    static final int SEVERAL = -2;

    private static final int EDGE_BYTES = 25;
    private static final int NODE_BYTES = 56;
    private static final int EDGES_PER_NODE = 10;

    // By edge. The total and the exact score are those of the edge's own role; totals count 1 for 100 points.
    final int[] move;
    final int[] child;
    final int[] visits;
    final float[] total;
    final byte[] exact;
    // Where one role chooses, RAVE's count and total. Where several do, the weight in the mean strategy, and the
    // regret.
    final float[] weight;
    final float[] credit;

    // By node.
    final int[] nodeVisits;
    final int[] chooser;
    /** The edge by which a node got its exact scores. Following these never goes round in a circle. */
    final int[] solvedBy;

    private final int roles;
    private final int[] firstEdge;
    private final byte[] scores;
    private final int[] firstWord;
    private final long[] words;
    private final int[] slots;
    // The children of nodes where several choose, by a hash of the edges.
    private final LongIntHashMap jointChildren = new LongIntHashMap();
    private int nodes;

    Tree(int roles, int stateWords, long bytes) {
        int capacity = (int) Math.min(
                1 << 24, bytes / (NODE_BYTES + 5L * roles + 8L * stateWords + EDGES_PER_NODE * EDGE_BYTES) + 1);
        int edges = capacity * EDGES_PER_NODE;
        this.roles = roles;
        this.move = new int[edges];
        this.child = new int[edges];
        this.visits = new int[edges];
        this.total = new float[edges];
        this.exact = new byte[edges];
        this.weight = new float[edges];
        this.credit = new float[edges];
        this.nodeVisits = new int[capacity];
        this.chooser = new int[capacity];
        this.solvedBy = new int[capacity];
        this.firstEdge = new int[capacity * roles + 1];
        this.scores = new byte[capacity * roles];
        this.firstWord = new int[capacity + 1];
        this.words = new long[capacity * stateWords];
        this.slots = new int[4 * Integer.highestOneBit(capacity)];
    }

    void clear() {
        nodes = 0;
        Arrays.fill(slots, 0);
        jointChildren.clear();
    }

    int capacity() {
        return nodeVisits.length;
    }

    /** From 0 to 1. */
    double load() {
        return Math.max(
                Math.max(nodes, jointChildren.size() / 2.0) / capacity(),
                Math.max(firstEdge[nodes * roles] / (double) move.length, firstWord[nodes] / (double) words.length));
    }

    /** The last node that was added for a state, or {@link #NONE}. */
    int find(long[] state) {
        return slots[slotOf(state)] - 1;
    }

    /** Gives the new node, or {@link #NONE} if there is no room. */
    int add(long[] state, int[][] legal, int choosing) {
        int edge = firstEdge[nodes * roles];
        long needed = 0;
        for (int[] moves : legal) {
            needed += moves.length;
        }
        if (nodes == capacity() || edge + needed > move.length || firstWord[nodes] + state.length > words.length) {
            return NONE;
        }
        for (int role = 0; role < roles; role++) {
            for (int one : legal[role]) {
                move[edge] = one;
                child[edge] = NONE;
                exact[edge] = NONE;
                visits[edge] = 0;
                total[edge] = 0;
                weight[edge] = 0;
                credit[edge++] = 0;
            }
            firstEdge[nodes * roles + role + 1] = edge;
        }
        System.arraycopy(state, 0, words, firstWord[nodes], state.length);
        firstWord[nodes + 1] = firstWord[nodes] + state.length;
        nodeVisits[nodes] = 0;
        chooser[nodes] = choosing;
        scores[nodes * roles] = NONE;
        slots[slotOf(state)] = nodes + 1;
        return nodes++;
    }

    long[] state(int node) {
        return Arrays.copyOfRange(words, firstWord[node], firstWord[node + 1]);
    }

    int firstEdge(int node, int role) {
        return firstEdge[node * roles + role];
    }

    int endOfEdges(int node, int role) {
        return firstEdge[node * roles + role + 1];
    }

    /** The node after the edges that stand from {@code at} on, one for each role; or {@link #NONE}. */
    int child(int node, int[] edges, int at) {
        return chooser[node] == SEVERAL
                ? jointChildren.getOrDefault(hash(edges, at), NONE)
                : child[edges[at + chooser[node]]];
    }

    void link(int node, int[] edges, int at, int next) {
        if (chooser[node] != SEVERAL) {
            child[edges[at + chooser[node]]] = next;
        } else if (jointChildren.size() < 2 * capacity()) {
            jointChildren.put(hash(edges, at), next);
        }
    }

    /** For an edge with an exact score. Equal ones take turns, since nothing says which of them a role would choose. */
    float exactValue(int edge) {
        return (exact[edge] + 0.5f / (visits[edge] + 1)) / Scores.BEST;
    }

    boolean isSolved(int node) {
        return scores[node * roles] != NONE;
    }

    /** Of a solved node. */
    int score(int node, int role) {
        return scores[node * roles + role];
    }

    void solve(int node, int edge, IntUnaryOperator score) {
        solvedBy[node] = edge;
        for (int role = 0; role < roles; role++) {
            scores[node * roles + role] = (byte) score.applyAsInt(role);
        }
    }

    long hash(int[] edges, int at) {
        long hash = 1;
        for (int role = 0; role < roles; role++) {
            hash = BitMixer.mix64(hash + edges[at + role]);
        }
        return hash;
    }

    private int slotOf(long[] state) {
        long hash = 1;
        for (long word : state) {
            hash = BitMixer.mix64(hash ^ word);
        }
        int slot = (int) hash & (slots.length - 1);
        while (slots[slot] != 0
                && !Arrays.equals(words, firstWord[slots[slot] - 1], firstWord[slots[slot]], state, 0, state.length)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
