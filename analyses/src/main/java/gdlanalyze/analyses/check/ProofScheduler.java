package gdlanalyze.analyses.check;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Shares the solver's time among the open targets. Playability, termination and goals come before the others. */
final class ProofScheduler {
    private static final long LEAST_TURN = 5_000_000;
    // Among thousands of questions, an equal part would be too small for any.
    private static final double LEAST_PART = 0.02;
    private static final int SAMPLE_STEPS = 250;
    private static final int MAX_NODES = 700_000;
    private static final Set<Target> MAIN =
            Set.of(Target.DEADLOCK, Target.LOOP, Target.GOAL_MISSING, Target.GOAL_AMBIGUOUS, Target.GOAL_RANGE);

    private final ProofSearch.Setup setup;
    private final Map<Target, Long> spent = new HashMap<>();
    private long spentOnSlowQuestions;
    private @Nullable ProofSearch search;
    private Optional<String> obstacle = Optional.empty();

    ProofScheduler(Subject subject, GuidedSimulation.Shared shared, List<long[]> landmarks, Set<Technique> techniques) {
        this.setup = new ProofSearch.Setup(
                subject.game(),
                shared,
                landmarks,
                subject.proved(),
                techniques,
                SAMPLE_STEPS,
                subject.context().seed());
        if (shared.signals().circuit().gates().nodes() > MAX_NODES) {
            obstacle = Optional.of("the circuit is too large for the solver");
        }
    }

    static boolean isMain(Target target) {
        return MAIN.contains(target) || target.kind() == Target.Kind.ASKED;
    }

    /** Whether there is anything left to try on one of the targets. */
    boolean hasWork(Set<Target> open) {
        return obstacle.isEmpty()
                && !open.isEmpty()
                && (search == null || open.stream().anyMatch(this::canTry));
    }

    /** Works until the budget ends or nothing is left to try. The decisions are in the order in which they were made. */
    Map<Target, ProofSearch.Decision> run(Set<Target> open, Budget budget) {
        return run(open, this::canTry, budget);
    }

    /** The same with the quick techniques alone. Where they have failed, more time seldom helps the others. */
    Map<Target, ProofSearch.Decision> runQuick(Set<Target> open, Budget budget) {
        return hasWork(open)
                ? run(open, target -> canTry(target) && isQuick(target, requireNonNull(search)), budget)
                : Map.of();
    }

    private Map<Target, ProofSearch.Decision> run(Set<Target> open, Predicate<Target> wanted, Budget budget) {
        Map<Target, ProofSearch.Decision> decisions = new LinkedHashMap<>();
        Attempt.run(() -> {
                    ProofSearch current = search == null ? new ProofSearch(setup, budget) : search;
                    search = current;
                    current.prepare(budget);
                    List<Target> left = new ArrayList<>(open);
                    while (hasRoom(budget) && left.stream().anyMatch(wanted)) {
                        left.removeIf(wanted.negate());
                        List<Target> turn = nextTurn(left, current);
                        for (int i = 0; i < turn.size() && hasRoom(budget); i++) {
                            double part = Math.max(LEAST_PART, Math.min(1, 1.5 / (turn.size() - i)));
                            if (wanted.test(turn.get(i))) {
                                take(
                                        turn.get(i),
                                        current,
                                        budget.share(part, allowance(turn.get(i), current)),
                                        decisions);
                            }
                            budget.closeParts();
                        }
                        left.removeAll(decisions.keySet());
                    }
                })
                .filter(stop -> !stop.isOfBudget())
                .ifPresent(stop -> obstacle = Optional.of("the solver stopped because " + stop));
        return decisions;
    }

    /** See {@link ProofSearch#badState}. There is none before induction has failed. */
    Optional<long[]> badState(Target target) {
        return search == null || search.next(target).equals(Optional.of(Technique.INDUCTION))
                ? Optional.empty()
                : search.badState(target);
    }

    boolean allows(Technique technique) {
        return obstacle.isEmpty() && setup.allowed().contains(technique);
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
                + (search.next(target).isPresent() ? " within the budget" : "");
    }

    private static boolean hasRoom(Budget budget) {
        return !budget.isExhausted() && budget.workLeft() > LEAST_TURN;
    }

    /** Cheap techniques on any target come before slow ones, but within each the main targets go first. */
    private static List<Target> nextTurn(List<Target> left, ProofSearch search) {
        ToIntFunction<Target> priority = target -> (isQuick(target, search) ? 0 : 2) + (isMain(target) ? 0 : 1);
        int first = left.stream().mapToInt(priority).min().orElse(0);
        // A main target that is slow to yield must not keep the others from their turn for ever.
        return left.stream()
                .filter(target -> priority.applyAsInt(target) == first
                        || (first == 0 && isMain(target) && search.hasHadATurn(target)))
                .toList();
    }

    private static boolean isQuick(Target target, ProofSearch search) {
        return search.next(target).orElseThrow().isQuick();
    }

    private boolean canTry(Target target) {
        return search != null && search.next(target).isPresent() && allowance(target, search) > 0;
    }

    private long allowance(Target target, ProofSearch current) {
        if (target.kind() == Target.Kind.PROBE) {
            return isQuick(target, current) ? Long.MAX_VALUE : Share.SLOW_QUESTIONS.most() - spentOnSlowQuestions;
        }
        return isMain(target) ? Long.MAX_VALUE : Share.SIDE_TARGET.most() - spent.getOrDefault(target, 0L);
    }

    private void take(Target target, ProofSearch current, Budget part, Map<Target, ProofSearch.Decision> decisions) {
        boolean slow = !isQuick(target, current);
        try {
            current.run(target, part).ifPresent(decision -> decisions.put(target, decision));
        } catch (LimitReached unfinished) {
            // The search keeps its place, and goes on in a later turn.
        }
        spent.merge(target, part.used() + 1, Long::sum);
        spentOnSlowQuestions += slow ? part.used() + 1 : 0;
    }
}
