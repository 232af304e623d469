package gdlanalyze.analyses.play.search;

import com.carrotsearch.hppc.LongFloatHashMap;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * For simultaneous moves, where any fixed choice can be exploited: each move is as likely as the regret for not having made it. With two
 * opposed players, the mean of these strategies tends to an equilibrium of the means that the joint moves have given.
 *
 * <p>That takes many plays of each joint move. Until there have been enough, UCT chooses, which is the stronger with few.
 */
final class RegretMatching implements Selection {
    private static final float EXPLORATION = 0.1f;
    private static final int MAX_JOINTS = 1 << 18;
    private static final int PLAYS_PER_JOINT = 500;

    private final Tree tree;
    private final SplittableRandom random;
    // By a hash of a joint move and a role.
    private final LongFloatHashMap plays = new LongFloatHashMap();
    private final LongFloatHashMap totals = new LongFloatHashMap();
    private final int[] joint;
    private final Selection atFirst;
    private long selections;
    private double enough;

    RegretMatching(Tree tree, int roles, Selection atFirst, SplittableRandom random) {
        this.atFirst = atFirst;
        this.tree = tree;
        this.random = random;
        this.joint = new int[roles];
    }

    /** Whether the weights of the edges are worth playing by. */
    boolean hasSettled() {
        return selections > 2 * enough;
    }

    /** Turns to another node. */
    void begin(int node) {
        selections = 0;
        enough = IntStream.range(0, joint.length)
                .mapToDouble(role -> tree.endOfEdges(node, role) - tree.firstEdge(node, role))
                .reduce(PLAYS_PER_JOINT, (product, count) -> product * count);
        plays.clear();
        totals.clear();
    }

    @Override
    public int select(int node, int role) {
        if (++selections < enough) {
            return atFirst.select(node, role);
        }
        int first = tree.firstEdge(node, role);
        int end = tree.endOfEdges(node, role);
        float sum = 0;
        for (int edge = first; edge < end; edge++) {
            sum += tree.credit[edge];
        }
        // Later strategies know more, so they count more.
        float importance = (float) (selections - enough);
        float drawn = random.nextFloat();
        int chosen = first;
        for (int edge = first; edge < end; edge++) {
            float share = sum > 0 ? tree.credit[edge] / sum : 1f / (end - first);
            tree.weight[edge] += share * importance;
            chosen = drawn >= 0 ? edge : chosen;
            drawn -= (1 - EXPLORATION) * share + EXPLORATION / (end - first);
        }
        return chosen;
    }

    /** Each other move is judged by what it has given against the same moves of the others. Regrets never fall below zero. */
    @Override
    public void learn(int node, int role, Descent descent, int at, float score) {
        System.arraycopy(descent.edges.buffer, at - role, joint, 0, joint.length);
        long made = tree.hash(joint, 0) + role;
        if (plays.size() < MAX_JOINTS || plays.containsKey(made)) {
            plays.addTo(made, 1);
            totals.addTo(made, score);
        }
        float got = mean(role, descent.edges.get(at));
        for (int edge = tree.firstEdge(node, role); edge < tree.endOfEdges(node, role); edge++) {
            tree.credit[edge] = Math.max(0, tree.credit[edge] + mean(role, edge) - got);
        }
    }

    /** The move's own mean counts as one more play, for a joint move that was seldom made. */
    private float mean(int role, int edge) {
        joint[role] = edge;
        long key = tree.hash(joint, 0) + role;
        return (totals.get(key) + (tree.total[edge] + 1) / (tree.visits[edge] + 1)) / (plays.get(key) + 1);
    }
}
