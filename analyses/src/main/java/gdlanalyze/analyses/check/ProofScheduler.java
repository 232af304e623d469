package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Shares the solver's time among the open targets. Playability, termination and goals come before the others. */
final class ProofScheduler {
    private static final long SIDE_ALLOWANCE = 250_000_000;
    private static final long LEAST_TURN = 5_000_000;
    private static final int SAMPLE_STEPS = 250;
    private static final int MAX_NODES = 700_000;
    private static final Set<Target> MAIN =
            Set.of(Target.DEADLOCK, Target.LOOP, Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS, Target.GOAL_RANGE);

    private final Function<Budget, ProofSearch> start;
    private final Map<Target, Long> spent = new HashMap<>();
    private @Nullable ProofSearch search;
    private Optional<String> obstacle = Optional.empty();

    ProofScheduler(Game game, GuidedSimulation.Shared shared, List<long[]> landmarks, long seed) {
        this.start = budget ->
                new ProofSearch(game, shared, landmarks, EnumSet.allOf(Technique.class), SAMPLE_STEPS, seed, budget);
        if (shared.signals().circuit().gates().nodes() > MAX_NODES) {
            obstacle = Optional.of("the circuit is too large for the solver");
        }
    }

    static boolean isMain(Target target) {
        return MAIN.contains(target);
    }

    /** Whether there is anything left to try on one of the targets. */
    boolean hasWork(Set<Target> open) {
        return obstacle.isEmpty()
                && !open.isEmpty()
                && (search == null || open.stream().anyMatch(this::canTry));
    }

    /** Works until the budget ends or nothing is left to try. */
    Map<Target, ProofSearch.Decision> run(Set<Target> open, Budget budget) {
        Map<Target, ProofSearch.Decision> decisions = new LinkedHashMap<>();
        Attempt.run(() -> {
                    ProofSearch current = search == null ? start.apply(budget) : search;
                    search = current;
                    List<Target> left = new ArrayList<>(open);
                    while (!budget.isExhausted()
                            && budget.workLeft() > LEAST_TURN
                            && left.stream().anyMatch(this::canTry)) {
                        left.removeIf(target -> !canTry(target));
                        List<Target> turn = nextTurn(left, current);
                        for (int i = 0; i < turn.size(); i++) {
                            take(turn.get(i), current, budget.share(Math.min(1, 1.5 / (turn.size() - i))), decisions);
                            budget.closeParts();
                        }
                        left.removeAll(decisions.keySet());
                    }
                })
                .filter(limit -> !limit.equals(budget.limitName()))
                .ifPresent(limit -> obstacle = Optional.of("the solver stopped because " + limit));
        return decisions;
    }

    /** The positions of the clauses that hold in every reachable state, as far as the budget shows. */
    BitSet confirmed(List<int[]> clauses, Budget budget) {
        return obstacle.isPresent() || clauses.isEmpty()
                ? new BitSet()
                : Attempt.of(() -> (search == null ? start.apply(budget) : search).confirmed(clauses, budget))
                        .result()
                        .orElseGet(BitSet::new);
    }

    int checkedDepth(Target target) {
        return search == null ? -1 : search.checkedDepth(target);
    }

    /** What the solver did about a target that is still open. */
    String tried(Target target) {
        if (obstacle.isPresent() || search == null) {
            return obstacle.orElse("no budget was left for the solver");
        }
        return (target.equals(Target.LOOP) ? "no ranking was found" : "no inductive proof was found")
                + (canTry(target) ? " within the budget" : "");
    }

    /** Cheap techniques on any target come before slow ones, but within each the main targets go first. */
    private static List<Target> nextTurn(List<Target> left, ProofSearch search) {
        ToIntFunction<Target> priority =
                target -> (search.next(target).orElseThrow().isQuick() ? 0 : 2) + (isMain(target) ? 0 : 1);
        int first = left.stream().mapToInt(priority).min().orElse(0);
        // A main target that is slow to yield must not keep the others from their turn for ever.
        return left.stream()
                .filter(target -> priority.applyAsInt(target) == first
                        || (first == 0 && isMain(target) && search.hasHadATurn(target)))
                .toList();
    }

    private boolean canTry(Target target) {
        return search != null
                && search.next(target).isPresent()
                && (isMain(target) || spent.getOrDefault(target, 0L) < SIDE_ALLOWANCE);
    }

    private void take(Target target, ProofSearch current, Budget share, Map<Target, ProofSearch.Decision> decisions) {
        Budget part = isMain(target) ? share : share.share(1, SIDE_ALLOWANCE - spent.getOrDefault(target, 0L));
        try {
            current.run(target, part).ifPresent(decision -> decisions.put(target, decision));
        } catch (LimitReached unfinished) {
            // The search keeps its place, and goes on in a later turn.
        }
        spent.merge(target, part.used() + 1, Long::sum);
    }
}
