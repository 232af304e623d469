package gdlanalyze.analyses.play.search;

import java.util.Arrays;

/**
 * Rapid action value estimation: until an edge has many visits of its own, it is judged by all the plays through its node in which its
 * move was made at any later time, and before that by the move's mean everywhere.
 */
final class Rave implements Selection {
    private static final float EXPLORATION = 0.3f;
    private static final float PRIOR_PLAYS = 8;
    // After about this many visits, an edge's own mean counts as much as that of its move.
    private static final float EQUIVALENCE = 60;

    private static final int LEAST_SAMPLE = 2000;
    private static final double MAX_REPEATED = 0.4;

    private final Tree tree;
    private final MoveAverages averages;
    // For each move, the last play in which it was made.
    private int[] madeIn = new int[0];
    private int play;
    private long made;
    private long repeated;

    Rave(Tree tree, MoveAverages averages) {
        this.tree = tree;
        this.averages = averages;
    }

    @Override
    public int select(int node, int role) {
        float width = EXPLORATION * (float) Math.sqrt(Math.log(2.0 + tree.nodeVisits[node]));
        int best = Tree.NONE;
        float highest = -1;
        for (int edge = tree.firstEdge(node, role), end = tree.endOfEdges(node, role); edge < end; edge++) {
            float value;
            if (tree.exact[edge] != Tree.NONE) {
                value = tree.exactValue(edge);
            } else {
                float plays = tree.weight[edge] + PRIOR_PLAYS;
                float anywhere = (tree.credit[edge] + PRIOR_PLAYS * averages.mean(tree.move[edge])) / plays;
                float worth = plays * EQUIVALENCE / (plays + EQUIVALENCE);
                int visits = tree.visits[edge];
                value = (tree.total[edge] + worth * anywhere) / (visits + worth)
                        + width / (float) Math.sqrt(visits + 1);
            }
            if (value > highest) {
                best = edge;
                highest = value;
            }
        }
        return best;
    }

    /** Starts to learn from another play, from its end upwards. */
    void beginPlay() {
        play++;
    }

    void made(int move) {
        if (move >= madeIn.length) {
            madeIn = Arrays.copyOf(madeIn, 2 * move + 2);
        }
        made++;
        repeated += madeIn[move] == play ? 1 : 0;
        madeIn[move] = play;
    }

    /** Where most moves are made several times in one play, as when a move names a column, making one says nothing about the score. */
    boolean isTelling() {
        return made < LEAST_SAMPLE || repeated < MAX_REPEATED * made;
    }

    @Override
    public void learn(int node, int role, Descent descent, int at, float score) {
        for (int edge = tree.firstEdge(node, role), end = tree.endOfEdges(node, role); edge < end; edge++) {
            if (tree.move[edge] < madeIn.length && madeIn[tree.move[edge]] == play) {
                tree.weight[edge]++;
                tree.credit[edge] += score;
            }
        }
    }
}
