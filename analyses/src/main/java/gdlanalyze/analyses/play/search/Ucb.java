package gdlanalyze.analyses.play.search;

import java.util.SplittableRandom;

/** Plain UCT: every move once, and then the highest upper confidence bound, with the textbook's constant. */
record Ucb(Tree tree, SplittableRandom random) implements Selection {
    private static final double EXPLORATION = 1 / Math.sqrt(2);

    @Override
    public int select(int node, int role) {
        double width = EXPLORATION * Math.sqrt(Math.log(1.0 + tree.nodeVisits[node]));
        int best = Tree.NONE;
        double highest = -1;
        for (int edge = tree.firstEdge(node, role); edge < tree.endOfEdges(node, role); edge++) {
            int visits = tree.visits[edge];
            double value = tree.exact[edge] != Tree.NONE
                    ? tree.exactValue(edge)
                    : visits == 0 ? 100 + random.nextDouble() : tree.total[edge] / visits + width / Math.sqrt(visits);
            if (value > highest) {
                best = edge;
                highest = value;
            }
        }
        return best;
    }
}
