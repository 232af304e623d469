package gdlanalyze.analyses.play;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.infer.structure.Symmetries;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.Stepper;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Iterative deepening for a game that is too large to list: the heuristic picks the moves, and two more searches give bounds. */
public final class Deepening {
    private static final int MAX_DEPTH = 400;
    private static final int MAX_SYMMETRIES = 16;

    private final Stepper stepper;
    private final int[] players;
    private final List<Heuristic> heuristics;
    private final List<int[]> symmetries;

    /** The values of a role's moves at the greatest depth that was finished. */
    private record Result(int[] values, int depth) {}

    public Deepening(Signals signals, List<Heuristic> heuristics, Symmetries known) {
        Circuit circuit = signals.circuit();
        this.stepper = new Stepper(circuit);
        this.players = signals.players();
        this.heuristics = heuristics;
        this.symmetries = known.keepingRoles(circuit.fluents() + circuit.moves(), MAX_SYMMETRIES);
    }

    Solution solve(long[] state, Budget budget) {
        Node root = stepper.inspect(state);
        Circuit circuit = stepper.circuit();
        List<Solution.Bounds> bounds = new ArrayList<>(Collections.nCopies(circuit.roles(), Solution.Bounds.UNKNOWN));
        List<Solution.MoveValue> moves = new ArrayList<>();
        int[] joint = Arrays.stream(root.legal()).mapToInt(legal -> legal[0]).toArray();
        int depth = MAX_DEPTH;
        for (int i = 0; i < players.length; i++) {
            int role = players[i];
            int[] legal = root.legal()[role];
            Budget share = budget.share(1.0 / (players.length - i));
            int[] guessed = legal.length == 1
                    ? new int[1]
                    : deepen(root, role, Share.ESTIMATES.of(share)).values();
            Result least = deepen(
                    new AlphaBeta(stepper, role, 0, unused -> 0, symmetries),
                    root,
                    role,
                    false,
                    0,
                    Share.ONE_BOUND.of(share));
            Result most = deepen(
                    new AlphaBeta(stepper, role, Scores.BEST, unused -> AlphaBeta.TOP, symmetries),
                    root,
                    role,
                    false,
                    AlphaBeta.TOP,
                    share.share(1));
            depth = Math.min(depth, Math.min(least.depth(), most.depth()));
            Solution.Bounds known = new Solution.Bounds(
                    highest(least.values()) / AlphaBeta.UNIT, highest(most.values()) / AlphaBeta.UNIT);
            bounds.set(role, known);
            // A move is best if it keeps what is certain, and is not shown to be worse.
            int best = IntStream.range(0, legal.length)
                    .boxed()
                    .max(Comparator.<Integer>comparingInt(
                                    at -> Math.max(least.values()[at], Math.min(most.values()[at], guessed[at])))
                            .thenComparingInt(at -> least.values()[at]))
                    .orElseThrow();
            joint[role] = legal[best];
            IntStream.range(0, legal.length)
                    .forEach(at -> moves.add(new Solution.MoveValue(
                            role,
                            circuit.game().moves().get(legal[at]).term(),
                            new Solution.Bounds(
                                    least.values()[at] / AlphaBeta.UNIT, most.values()[at] / AlphaBeta.UNIT),
                            at == best ? 1 : 0)));
        }
        boolean exact = Arrays.stream(players).allMatch(role -> bounds.get(role).isExact());
        return new Solution(
                exact,
                Solution.Method.ALPHA_BETA,
                bounds,
                List.of(),
                Optional.empty(),
                moves,
                circuit.play(joint, OptionalInt.empty()),
                exact
                        ? List.of()
                        : List.of("the bounds cover all plays of " + depth
                                + " moves; beyond that, the goal distance chose the move"));
    }

    private static int highest(int[] values) {
        return Arrays.stream(values).max().orElseThrow();
    }

    private Result deepen(Node root, int role, Budget budget) {
        int[] scratch = new int
                [heuristics.stream()
                        .mapToInt(heuristic -> heuristic.nodes().size())
                        .max()
                        .orElse(0)];
        ToIntFunction<long[]> estimate = state -> {
            int own = 0;
            int rival = Short.MAX_VALUE;
            for (Heuristic heuristic : heuristics) {
                budget.spend(8L * heuristic.nodes().size());
                int distance = heuristic.distance(state, scratch);
                own = heuristic.role() == role ? distance : own;
                rival = heuristic.role() == role ? rival : Math.min(rival, distance);
            }
            // The nearer a role is to its goal, beside its nearest rival, the nearer to 100, but never quite there.
            int other = heuristics.size() == 1 ? 10 : rival;
            return (int) (AlphaBeta.TOP * (other + 1L) / (own + other + 2));
        };
        return deepen(new AlphaBeta(stepper, role, 0, estimate, symmetries), root, role, true, 0, budget);
    }

    private static Result deepen(AlphaBeta search, Node root, int role, boolean guessing, int initial, Budget budget) {
        int[] start = new int[root.legal()[role].length];
        Arrays.fill(start, initial);
        Result[] last = {new Result(start, 0)};
        Attempt.run(() -> {
            for (int depth = 1; depth <= MAX_DEPTH && (depth == 1 || search.canDeepen()); depth++) {
                int[] values = search.options(root, depth, guessing, budget);
                // The quickest win is the first that is found. When all is lost, the move that held out longest is the
                // best try.
                if (guessing && highest(values) == 0 && depth > 1) {
                    return;
                }
                last[0] = new Result(values, depth);
                if (guessing && highest(values) == AlphaBeta.TOP) {
                    return;
                }
            }
        });
        return last[0];
    }
}
