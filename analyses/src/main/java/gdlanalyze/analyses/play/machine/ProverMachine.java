package gdlanalyze.analyses.play.machine;

import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.lang.Struct;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The packed machine on the rules, for a game that has no circuit. It takes one state at a time. */
final class ProverMachine implements PackedMachine {
    private final RuleMachine rules;
    private final Numbering numbering;
    private final SplittableRandom random;

    private record Listed(int[] moves) implements PlayoutPolicy.Options {
        @Override
        public int count() {
            return moves.length;
        }

        @Override
        public int move(int index) {
            return moves[index];
        }
    }

    ProverMachine(Game game, Numbering numbering, long seed) {
        this.rules = new RuleMachine(game, Budget.unlimited());
        this.numbering = numbering;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public int width() {
        return 1;
    }

    @Override
    public Node start(Budget budget) {
        rules.charge(budget);
        return node(rules.initialState(), new int[0]);
    }

    @Override
    public Node inspect(long[] state, Budget budget) {
        rules.charge(budget);
        return node(numbering.unpack(state), new int[0]);
    }

    @Override
    public List<Node> next(List<long[]> states, List<int[]> joints, Budget budget) {
        rules.charge(budget);
        return IntStream.range(0, states.size())
                .mapToObj(at -> {
                    Set<Struct> state = numbering.unpack(states.get(at));
                    budget.spend(3000 + 1000L * state.size());
                    List<Struct> moves = Arrays.stream(joints.get(at))
                            .mapToObj(move -> numbering.move(move).term())
                            .toList();
                    return node(rules.next(state, moves), joints.get(at));
                })
                .toList();
    }

    @Override
    public PlayoutPolicy uniform() {
        return (playout, legal) -> legal.move(random.nextInt(legal.count()));
    }

    @Override
    public Endings playOut(List<long[]> starts, PlayoutPolicy policy, int maxLength, Budget budget) {
        Endings endings = new Endings(starts.size(), rules.roles());
        for (int playout = 0; playout < starts.size(); playout++) {
            Node node = inspect(starts.get(playout), budget);
            int length = 0;
            for (; !node.stops() && length < maxLength; length++) {
                int[] joint = new int[rules.roles()];
                for (int role = 0; role < joint.length; role++) {
                    int[] legal = node.legal()[role];
                    joint[role] = legal.length == 1 ? legal[0] : policy.choose(playout, new Listed(legal));
                }
                node = next(node.state(), joint, budget);
            }
            endings.set(playout, length, node.terminal(), node.scores(), 0);
        }
        return endings;
    }

    private Node node(Set<Struct> state, int[] joint) {

        boolean terminal = rules.isTerminal(state);
        int[][] legal = new int[rules.roles()][];
        Arrays.setAll(
                legal,
                role -> terminal
                        ? new int[0]
                        : rules.legalMoves(state, role).stream()
                                .mapToInt(move -> numbering.addMove(role, move))
                                .toArray());
        int[] scores = IntStream.range(0, terminal ? rules.roles() : 0)
                .map(role -> Scores.clear(rules.goals(state, role)).orElse(Node.UNCLEAR))
                .toArray();
        return new Node(numbering.pack(state), joint, terminal, scores, legal);
    }
}
