package gdlanalyze.analyses.play;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import gdlanalyze.analyses.infer.structure.Heuristic;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.play.machine.Node;
import gdlanalyze.analyses.play.machine.Stepper;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Searches a game of one player that is too large to list. It alternates between the states nearest to the goal, and beams
 * of growing width, which keep the nearest states of each depth and so do not stay in one dead end.
 */
public final class PuzzleSearch {
    private static final long MAX_BYTES = 400L << 20;

    /** A state, the way to it, and its estimate. Ties are broken at random. */
    private record Trail(Node node, @Nullable Trail parent, int distance, int luck) {}

    private static final Comparator<Trail> NEAREST =
            Comparator.comparingInt(Trail::distance).thenComparingInt(Trail::luck);

    private final Stepper stepper;
    private final Heuristic heuristic;
    private final int[] scratch;
    private final SplittableRandom random;
    private final int ceiling;
    private final long maxStates;
    private @Nullable Trail best;

    public PuzzleSearch(Circuit circuit, Heuristic heuristic, long seed) {
        this.stepper = new Stepper(circuit);
        this.heuristic = heuristic;
        this.scratch = new int[heuristic.nodes().size()];
        this.random = new SplittableRandom(seed);
        this.ceiling = circuit.game().goals().stream()
                .mapToInt(goal -> Scores.isValid(goal.value())
                        ? Scores.number(goal.value()).orElseThrow()
                        : Scores.BEST)
                .max()
                .orElse(0);
        this.maxStates = Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 4) / (400 + 16L * circuit.stateWords());
    }

    public Solution solve(long[] state, Budget budget) {
        Trail root = new Trail(stepper.inspect(state), null, 0, 0);
        Attempt.run(() -> {
            for (long width = 4; score() < ceiling; width = Math.min(3 * width, maxStates / 100)) {
                greedy(root, Math.min(50 * width, maxStates), budget);
                beam(root, (int) width, budget);
            }
        });
        IntArrayList plan = new IntArrayList();
        for (Trail at = best; at != null && at.parent() != null; at = at.parent()) {
            plan.add(at.node().joint());
        }
        plan.reverse();
        Circuit circuit = stepper.circuit();
        Solution.Bounds bounds = new Solution.Bounds(score(), ceiling);
        List<Solution.MoveValue> moves = Arrays.stream(root.node().legal()[0])
                .mapToObj(move -> {
                    boolean chosen = !plan.isEmpty() && plan.get(0) == move;
                    return new Solution.MoveValue(
                            0,
                            circuit.game().moves().get(move).term(),
                            chosen ? bounds : new Solution.Bounds(0, ceiling),
                            chosen ? 1 : 0);
                })
                .toList();
        return new Solution(
                bounds.isExact(),
                Solution.Method.GREEDY,
                List.of(bounds),
                bounds.isExact() ? List.of((double) score()) : List.of(),
                Optional.empty(),
                moves,
                circuit.play(plan.toArray(), OptionalInt.empty()),
                List.of(bounds.isExact() ? "a shorter plan may exist" : "a better plan may exist"));
    }

    private int score() {
        return best == null ? 0 : best.node().score(0, 0);
    }

    private void greedy(Trail root, long most, Budget budget) {
        Set<LongArrayList> seen = new HashSet<>();
        Queue<Trail> open = new PriorityQueue<>(NEAREST);
        open.add(root);
        while (!open.isEmpty() && seen.size() < most && score() < ceiling) {
            expand(open.remove(), seen, open::add, budget);
        }
    }

    private void beam(Trail root, int width, Budget budget) {
        Set<LongArrayList> seen = new HashSet<>();
        for (List<Trail> layer = List.of(root); !layer.isEmpty() && seen.size() < maxStates && score() < ceiling; ) {
            List<Trail> next = new ArrayList<>();
            layer.forEach(trail -> expand(trail, seen, next::add, budget));
            // Of states that look equally near, those with more moves left are further from a dead end.
            next.sort(Comparator.comparingInt(Trail::distance)
                    .thenComparingInt(trail -> -trail.node().legal()[0].length)
                    .thenComparingInt(Trail::luck));
            layer = List.copyOf(next.subList(0, Math.min(width, next.size())));
        }
    }

    private void expand(Trail trail, Set<LongArrayList> seen, Consumer<Trail> open, Budget budget) {
        for (Node child : stepper.children(trail.node(), budget)) {
            budget.spend(300 + 8L * scratch.length);
            if (child.terminal() && (best == null || child.score(0, 0) > score())) {
                best = new Trail(child, trail, 0, 0);
            } else if (!child.stops() && seen.add(LongArrayList.from(child.state()))) {
                open.accept(new Trail(child, trail, heuristic.distance(child.state(), scratch), random.nextInt()));
            }
        }
    }
}
