package gdlanalyze.analyses.check.explicit;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for rare targets by seeded play. It starts with whole random plays, and then restarts short ones from states that
 * are novel or near to a target, by turns with a {@link Planner}. It keeps what it has learned from one run to the next.
 */
public final class GuidedSimulation {
    private static final int PLAIN_STEPS = 200;
    private static final int MAX_PLANNERS = 6;
    private static final long SLOW_STATE = 15_000;
    private static final long WORK_PER_EPISODE = 15_000_000;
    private static final int[] STRETCHES = {2, 4, 8, 8, 16, 32, 64, PlayoutBatch.MAX_LENGTH};

    private final Shared shared;
    private final Signals signals;
    private final RecordedPlayouts trails;
    private final NoveltyArchive novelty;
    private final Map<Target, NearestStates> approaches = new HashMap<>();
    private final Map<Target, NearestStates> aims = new HashMap<>();
    private final Map<Target, Planner> planners = new HashMap<>();
    private final Sightings sightings = new Sightings();
    private final int[] stepsLeft = new int[BitParallelEvaluator.LANES];
    // A lane with a period repeats the move made that long ago where it can, which finds cycles that chance would not.
    private final int[] periods = new int[BitParallelEvaluator.LANES];
    private long steps;
    private long spent;
    private boolean hasSeenAnEnd;
    private int episodes;

    /** A reachable state, and a play to it. */
    public record Waypoint(long[] state, Play play) {}

    /** The code that hunters and {@link WitnessShortener}s of one game share. */
    public static final class Shared {
        final Signals signals;
        final PlayoutBatch.Code code;

        public Shared(Signals signals) {
            this.signals = signals;
            this.code = PlayoutBatch.Code.of(signals.circuit(), signals.stateOutputs());
        }

        public Signals signals() {
            return signals;
        }
    }

    public GuidedSimulation(Shared shared, long seed) {
        this.shared = shared;
        this.signals = shared.signals;
        this.trails = new RecordedPlayouts(signals, shared.code, seed);
        this.novelty = new NoveltyArchive(signals.circuit());
        Arrays.fill(stepsLeft, PlayoutBatch.MAX_LENGTH);
    }

    public Sightings sightings() {
        return sightings;
    }

    /** Reachable states that differ in many ways, the initial one among them. */
    public List<long[]> landmarks() {
        return Stream.concat(Stream.of(trails.origin()), novelty.all())
                .map(RecordedPlayouts.Start::state)
                .toList();
    }

    /** How many states were inspected, repeats included. */
    public long states() {
        return steps * BitParallelEvaluator.LANES;
    }

    public boolean hasSeenAnEnd() {
        return hasSeenAnEnd;
    }

    /** Whether a state costs so much that one play at a time, on the rules, gets to more endings. */
    public boolean isSlow() {
        return spent > SLOW_STATE * states();
    }

    /** Plays until the budget ends or every target is found.  */
    public void run(Set<Target> targets, Budget budget) {
        Attempt.run(() -> {
            while (true) {
                Set<Target> open = new LinkedHashSet<>(targets);
                open.removeAll(sightings.plays().keySet());
                if (open.isEmpty()) {
                    return;
                }
                planners.keySet().retainAll(open);
                episode(open, budget);
            }
        });
    }

    /** From now on, some play also heads for a state that shows the target, such as one that a solver has found. */
    public void steer(Target target, long[] state) {
        aims.computeIfAbsent(target, unused -> NearestStates.towards(signals.circuit(), literal(target), state));
    }

    /** The state that has come nearest to a target, if play has headed for it. */
    public Optional<Waypoint> nearest(Target target) {
        return Optional.ofNullable(approaches.get(target))
                .flatMap(NearestStates::best)
                .map(start -> new Waypoint(start.state(), signals.circuit().play(start.moves(), OptionalInt.empty())));
    }

    private int literal(Target target) {
        return requireNonNull(signals.literals().get(target));
    }

    /** Novelty, nearness and planning take turns, and so do the targets. */
    private void episode(Set<Target> open, Budget budget) {
        List<Target> measurable =
                open.stream().filter(signals.literals()::containsKey).toList();
        int kind = episodes % 3;
        int round = episodes++ / 3;
        if (kind == 0 || steps <= PLAIN_STEPS || measurable.isEmpty()) {
            play(null, open, budget);
            return;
        }
        Target target = measurable.get(round % measurable.size());
        if (kind == 2 && plan(target, budget)) {
            return;
        }
        play(
                aims.containsKey(target) && round / measurable.size() % 2 == 0
                        ? aims.get(target)
                        : approaches.computeIfAbsent(
                                target,
                                unused -> new NearestStates(signals.circuit().gates(), literal(target))),
                open,
                budget);
    }

    /** Says whether there was anything to do. Questions come in thousands, so they get no planner. */
    private boolean plan(Target target, Budget budget) {
        if (target.kind() == Target.Kind.PROBE
                || isSlow()
                || (planners.size() == MAX_PLANNERS && !planners.containsKey(target))) {
            return false;
        }
        Planner planner = planners.computeIfAbsent(
                target, unused -> new Planner(shared, literal(target), trails.walkers.below(Integer.MAX_VALUE)));
        long start = budget.used();
        while (planner.canGoOn()
                && budget.used() < start + WORK_PER_EPISODE
                && !sightings.plays().containsKey(target)) {
            planner.step(budget).ifPresent(play -> sightings.add(target, play));
        }
        return budget.used() > start;
    }

    private void play(@Nullable NearestStates approach, Set<Target> open, Budget budget) {
        for (long done = 0; done < WORK_PER_EPISODE; ) {
            long work = trails.inspect(open, sightings);

            work += approach == null ? novelty.observe(trails) : approach.observe(trails);
            for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                hasSeenAnEnd |= trails.walkers.lanes.get(signals.circuit().terminal(), word) != 0;
                sightings.cover(signals.circuit(), trails.walkers.lanes, word, -1);
            }
            work += move(approach, open.contains(Target.LOOP));
            done += work;
            spent += work;
            budget.spend(work);
        }
    }

    private long move(@Nullable NearestStates approach, boolean wantLoop) {
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            if (stepsLeft[lane]-- <= 0 || trails.depth(lane) >= PlayoutBatch.MAX_LENGTH) {
                trails.walkers.stop(lane);
            }
        }
        long work = trails.move(this::choose);
        steps++;
        RecordedPlayouts.Start origin = trails.origin();
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            if (!trails.walkers.isLive(lane)) {
                boolean plain = steps < PLAIN_STEPS || trails.walkers.below(64) == 0;
                RecordedPlayouts.Start start =
                        plain ? origin : approach == null ? novelty.pick(trails) : approach.pick(trails);
                trails.restart(lane, start);
                stepsLeft[lane] = plain ? PlayoutBatch.MAX_LENGTH : STRETCHES[trails.walkers.below(STRETCHES.length)];
                periods[lane] = trails.walkers.below(wantLoop ? 4 : 32) == 0 ? 1 + trails.walkers.below(8) : 0;
                work += 150 + start.moves().length;
            }
        }
        return work;
    }

    private int choose(int lane, int role, LegalMoves options) {
        int again = periods[lane] == 0 ? -1 : trails.earlierMove(lane, periods[lane]);
        boolean legal =
                again >= 0 && trails.walkers.lanes.isTrue(signals.circuit().legal()[again], lane);
        return legal ? again : trails.walkers.randomMove(lane, options);
    }
}
