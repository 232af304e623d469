package gdlanalyze.analyses.play.search;

import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.play.machine.Endings;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.PackedGame;
import gdlanalyze.analyses.play.machine.PackedMachine;
import gdlanalyze.analyses.play.machine.PlayoutPolicy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Monte-Carlo tree search on one thread. It descends the tree once for each lane of the machine, and then plays all those playouts at
 * once. A visit is counted on the way down and its score added later, so the descents of one batch spread out ("virtual loss").
 */
final class TreeSearch {
    private static final int MAX_PLAYOUT = 1000;
    private static final float CUT_OFF_SCORE = 0.5f;
    // A tree that is fuller than this at the start of a move is begun again.
    private static final double CROWDED = 0.6;
    private static final int WORK_PER_EDGE = 14;
    // Beyond this, the totals would lose the single scores that are added to them.
    private static final int MAX_VISITS = 1 << 23;
    // On the rules, states have no fixed length. This is only what room is kept for.
    private static final int RULE_STATE_WORDS = 32;

    private final PackedGame game;
    private final int roles;
    private final Set<Aid> aids;
    private final MoveFilter filter;
    private final PackedMachine machine;
    private final Tree tree;
    private final SplittableRandom random;
    private final MoveAverages averages;
    private final Rave rave;
    private final Selection plain;
    private final RegretMatching mixing;
    private int root = Tree.NONE;
    private boolean learnsHistory;
    private final List<Descent> descents;
    private final int[] bestScores;
    private final float[] scores;
    // For each node, the last descent that passed it.
    private final int[] passedBy;
    private int descentsMade;
    private long work;

    TreeSearch(PackedGame game, Set<Aid> aids, MoveFilter filter, long bytes, long seed) {
        this.game = game;
        this.roles = game.roles();
        this.aids = aids;
        this.filter = filter;
        this.machine = game.newMachine(seed);
        this.tree = new Tree(roles, game.circuit().map(Circuit::stateWords).orElse(RULE_STATE_WORDS), bytes);
        this.random = new SplittableRandom(seed);
        this.averages = new MoveAverages(game, random);
        this.rave = new Rave(tree, averages);
        this.learnsHistory = aids.contains(Aid.HISTORY);
        this.plain = new Ucb(tree, random);
        this.mixing = new RegretMatching(tree, roles, plain, random);
        this.descents = Stream.generate(Descent::new).limit(machine.width()).toList();
        this.bestScores = IntStream.range(0, roles).map(game::bestScore).toArray();
        this.scores = new float[roles];
        this.passedBy = new int[tree.capacity()];
    }

    /** Forgets the last match. */
    void clear() {
        tree.clear();
    }

    /** Searches until the budget ends or the state is solved. It gives nothing if latches end play there, or time ran out at once. */
    List<Estimate> search(long[] state, int role, Budget budget) {
        if (tree.load() > CROWDED) {
            tree.clear();
        }
        averages.fade();

        root = Attempt.of(() -> tree.find(state) == Tree.NONE ? add(machine.inspect(state, budget)) : tree.find(state))
                .result()
                .orElse(Tree.NONE);
        if (root == Tree.NONE) {
            return List.of();
        }
        mixing.begin(root);
        Attempt.run(() -> {
            while (!tree.isSolved(root) && tree.nodeVisits[root] < MAX_VISITS) {
                batch(budget);
                learnsHistory &= rave.isTelling();
            }
        });
        return estimates(role);
    }

    private List<Estimate> estimates(int role) {
        boolean wins = tree.isSolved(root) && tree.chooser[root] == role && tree.score(root, role) == bestScores[role];
        boolean mixes = tree.chooser[root] == Tree.SEVERAL && mixing.hasSettled();
        return IntStream.range(tree.firstEdge(root, role), tree.endOfEdges(root, role))
                .filter(edge -> !wins || edge == tree.solvedBy[root])
                .mapToObj(edge -> new Estimate(
                        tree.move[edge],
                        tree.visits[edge],
                        tree.total[edge],
                        tree.exact[edge] == Tree.NONE ? OptionalInt.empty() : OptionalInt.of(tree.exact[edge]),
                        mixes ? tree.weight[edge] : 0))
                .toList();
    }

    private void batch(Budget budget) {
        List<Descent> open = new ArrayList<>();
        for (int i = 0; i < descents.size() && !tree.isSolved(root); i++) {
            Descent descent = descents.get(open.size());
            int end = descend(descent);
            if (end == Tree.NONE) {
                open.add(descent);
            } else {
                backUpExact(descent, end);
            }
        }
        try {
            budget.spend(work);
            work = 0;
            List<long[]> starts = expand(open, budget);
            playOut(open, starts, budget);
            open.clear();
        } finally {
            open.forEach(this::takeBack);
        }
    }

    /** Gives the solved node at which it ends, or {@link Tree#NONE} if its last edges lead out of the tree or round in a circle. */
    private int descend(Descent descent) {
        descent.clear();
        descentsMade++;
        int node = root;
        while (node != Tree.NONE && !tree.isSolved(node)) {
            if (passedBy[node] == descentsMade) {
                return Tree.NONE;
            }
            passedBy[node] = descentsMade;
            descent.nodes.add(node);
            for (int role = 0; role < roles; role++) {
                int edge = tree.firstEdge(node, role);
                int count = tree.endOfEdges(node, role) - edge;
                if (count == 1 || !game.game().isPlayer(role)) {
                    edge += count == 1 ? 0 : random.nextInt(count);
                } else {
                    edge = selection(node).select(node, role);
                }
                descent.edges.add(edge);
                tree.visits[edge]++;
                work += (long) WORK_PER_EDGE * (count + 2);
            }
            tree.nodeVisits[node]++;
            node = tree.child(node, descent.edges.buffer, descent.edges.size() - roles);
        }
        return node;
    }

    private Selection selection(int node) {
        if (tree.chooser[node] == Tree.SEVERAL) {
            // Further down, too few plays pass for regrets to settle, and each role is better off with UCT.
            return node == root && aids.contains(Aid.MIXING) ? mixing : plain;
        }
        return learnsHistory ? rave : plain;
    }

    /** Adds the node after each descent. Those that still need a playout stay in the list, and their states are returned. */
    private List<long[]> expand(List<Descent> open, Budget budget) {
        List<long[]> states = new ArrayList<>();
        List<int[]> joints = new ArrayList<>();
        for (Descent descent : open) {
            int[] joint = new int[roles];
            Arrays.setAll(joint, role -> tree.move[descent.edges.get(descent.edges.size() - roles + role)]);
            states.add(tree.state(descent.lastNode()));
            joints.add(joint);
        }
        List<Node> children = machine.next(states, joints, budget);
        List<Descent> expanded = List.copyOf(open);
        List<long[]> starts = new ArrayList<>();
        open.clear();
        for (int at = 0; at < expanded.size(); at++) {
            Descent descent = expanded.get(at);
            int child = attach(descent, children.get(at));
            if (child != Tree.NONE && tree.isSolved(child)) {
                backUpExact(descent, child);
            } else {
                open.add(descent);
                starts.add(children.get(at).state());
            }
        }
        return starts;
    }

    private int attach(Descent descent, Node next) {
        int at = descent.edges.size() - roles;
        int child = tree.child(descent.lastNode(), descent.edges.buffer, at);
        if (child == Tree.NONE) {
            child = aids.contains(Aid.TRANSPOSITIONS) ? tree.find(next.state()) : Tree.NONE;
            child = child == Tree.NONE ? add(next) : child;
            tree.link(descent.lastNode(), descent.edges.buffer, at, child);
        }
        return child;
    }

    private int add(Node next) {
        if (next.stops()) {
            int node = tree.add(next.state(), new int[roles][0], Tree.SEVERAL);
            if (node != Tree.NONE) {
                tree.solve(node, Tree.NONE, role -> next.score(role, 0));
            }
            return node;
        }
        int chooser = Tree.NONE;
        int players = 0;
        for (int role = 0; role < roles; role++) {
            if (next.legal()[role].length > 1) {
                chooser = chooser == Tree.NONE && game.game().isPlayer(role) ? role : Tree.SEVERAL;
                players += game.game().isPlayer(role) ? 1 : 0;
            }
        }
        // Among simultaneous moves, always making the best on average is a poor guess at play.
        learnsHistory &= players < 2;
        int[][] legal = next.legal().clone();
        for (int role = 0; role < roles; role++) {
            if (legal[role].length > 1 && game.game().isPlayer(role)) {
                legal[role] = filter.apply(next.state(), legal[role], chooser == role);
            }
        }
        return tree.add(next.state(), legal, chooser == Tree.NONE ? 0 : chooser);
    }

    private void playOut(List<Descent> open, List<long[]> starts, Budget budget) {
        PlayoutPolicy guided = (playout, options) -> {
            int move = averages.choose(options);
            open.get(playout).moves.add(move);
            work += 12 + options.count();
            return move;
        };
        Endings endings = machine.playOut(starts, learnsHistory ? guided : machine.uniform(), MAX_PLAYOUT, budget);
        for (int playout = 0; playout < endings.count(); playout++) {
            boolean cutOff = !endings.isTerminal(playout) && endings.length(playout) == MAX_PLAYOUT;
            for (int role = 0; role < roles; role++) {
                scores[role] = cutOff ? CUT_OFF_SCORE : Math.max(0, endings.score(playout, role)) / (float) Scores.BEST;
            }
            backUp(open.get(playout));
        }
    }

    private void backUpExact(Descent descent, int solved) {
        for (int role = 0; role < roles; role++) {
            scores[role] = tree.score(solved, role) / (float) Scores.BEST;
        }
        backUp(descent);
        for (int depth = descent.nodes.size() - 1; depth >= 0 && aids.contains(Aid.EXACT); depth--) {
            int node = descent.nodes.get(depth);
            if (tree.chooser[node] == Tree.SEVERAL
                    || !settle(node, descent.edges.get(depth * roles + tree.chooser[node]))) {
                return;
            }
        }
    }

    /**
     * Notes that an edge leads to a solved node, and says whether its own node is solved now: by the best score that its chooser can get
     * at all, or else once all its edges are. It stays open if the chooser does not care which of several outcomes the others get.
     */
    private boolean settle(int node, int solved) {
        int role = tree.chooser[node];
        tree.exact[solved] = (byte) tree.score(tree.child[solved], role);
        int best = solved;
        boolean clear = true;
        for (int edge = tree.firstEdge(node, role);
                tree.exact[solved] < bestScores[role] && edge < tree.endOfEdges(node, role);
                edge++) {
            if (tree.exact[edge] == Tree.NONE) {
                return tree.isSolved(node);
            }
            if (tree.exact[edge] > tree.exact[best]) {
                best = edge;
                clear = true;
            } else if (tree.exact[edge] == tree.exact[best]) {
                clear &= haveSameScores(tree.child[edge], tree.child[best]);
            }
        }
        if (!clear) {
            return tree.isSolved(node);
        }
        int child = tree.child[best];
        if (!tree.isSolved(node)) {
            tree.solve(node, best, one -> tree.score(child, one));
        }
        return true;
    }

    private boolean haveSameScores(int one, int other) {
        return IntStream.range(0, roles).allMatch(role -> tree.score(one, role) == tree.score(other, role));
    }

    private void backUp(Descent descent) {
        rave.beginPlay();
        for (int at = 0; at < descent.moves.size(); at++) {
            remember(descent.moves.get(at));
        }
        for (int at = descent.edges.size() - 1; at >= 0; at--) {
            int node = descent.nodes.get(at / roles);
            int role = at % roles;
            tree.total[descent.edges.get(at)] += scores[role];
            if (tree.endOfEdges(node, role) - tree.firstEdge(node, role) > 1
                    && game.game().isPlayer(role)) {
                if (learnsHistory) {
                    remember(tree.move[descent.edges.get(at)]);
                }
                selection(node).learn(node, role, descent, at, scores[role]);
            }
        }
    }

    private void remember(int move) {
        averages.learn(move, scores);
        rave.made(move);
    }

    /** For a descent whose playout the budget has cut short. */
    private void takeBack(Descent descent) {
        Arrays.stream(descent.edges.toArray()).forEach(edge -> tree.visits[edge]--);
        Arrays.stream(descent.nodes.toArray()).forEach(node -> tree.nodeVisits[node]--);
    }
}
