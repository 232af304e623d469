package gdlanalyze.analyses.check.explicit;

import static java.util.Objects.requireNonNull;

import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.LegalMoves;
import gdlanalyze.analyses.model.circuit.Schedule;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.Arrays;
import java.util.Set;

/**
 * Shortens a play that shows a target. Each lane follows the play with a random stretch left out, moving at random where
 * the old move is no longer legal. A lane that still meets the target sooner gives the new play.
 */
public final class WitnessShortener {
    private static final int PATIENCE = 6;

    private final Circuit circuit;
    private final RecordedPlayouts trails;
    private final Target target;
    private final Sightings best = new Sightings();
    private final int[] cutAt = new int[BitParallelEvaluator.LANES];
    private final int[] cutLength = new int[BitParallelEvaluator.LANES];

    private WitnessShortener(GuidedSimulation.Shared shared, Target target, long seed) {
        this.circuit = shared.signals.circuit();
        this.trails = new RecordedPlayouts(shared.signals, shared.code, seed);
        this.target = target;
    }

    /** A play that is no longer, as good as the budget allowed. */
    public static Play shorten(GuidedSimulation.Shared shared, Target target, Play play, long seed, Budget budget) {
        WitnessShortener shortener = new WitnessShortener(shared, target, seed);
        shortener.best.add(target, play);
        Attempt.run(() -> {
            for (int failures = 0; failures < PATIENCE && shortener.best().length() > 1; ) {
                Play before = shortener.best();
                shortener.tryCuts(before, budget);
                failures = shortener.best().length() < before.length() ? 0 : failures + 1;
            }
        });
        return shortener.best();
    }

    /** Whether a play is legal on the circuit, and shows the target there. */
    public static boolean isWitness(GuidedSimulation.Shared shared, Target target, Play play) {
        WitnessShortener follower = new WitnessShortener(shared, target, 0);
        int[] script = follower.circuit.moveNumbers(play);
        for (int step = 0; step <= play.length() && follower.best.wants(target, 0); step++) {
            follower.trails.inspect(Set.of(target), follower.best);
            int at = step * follower.circuit.roles();
            boolean legal = follower.trails.walkers.isLive(0)
                    && at < script.length
                    && Arrays.stream(script, at, at + follower.circuit.roles())
                            .allMatch(move -> follower.trails.walkers.lanes.isTrue(
                                    follower.circuit.legal()[move], 0));
            if (!legal) {
                break;
            }
            follower.trails.move((lane, role, options) -> script[at + role]);
            Integer inMove = shared.signals.inMoves().get(target);
            if (inMove != null) {
                follower.trails.walkers.lanes.run(Schedule.of(follower.circuit.gates(), inMove));
                if (follower.trails.walkers.lanes.isTrue(inMove, 0)) {
                    return true;
                }
            }
        }
        return follower.best.plays().containsKey(target);
    }

    private Play best() {
        return requireNonNull(best.plays().get(target));
    }

    private void tryCuts(Play play, Budget budget) {
        int[] script = circuit.moveNumbers(play);
        RecordedPlayouts.Start origin = trails.origin();
        for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
            trails.restart(lane, origin);
            cutAt[lane] = trails.walkers.below(play.length());
            int longest = trails.walkers.below(4) == 0 ? play.length() : 2 * circuit.roles();
            cutLength[lane] = 1 + trails.walkers.below(longest);
        }
        for (int step = 0; step < best().length(); step++) {
            budget.spend(trails.inspect(Set.of(target), best));
            budget.spend(trails.move((lane, role, options) -> follow(script, lane, role, options)));
            for (int lane = 0; lane < BitParallelEvaluator.LANES; lane++) {
                if (!trails.walkers.isLive(lane)) {
                    trails.restart(lane, origin);
                }
            }
        }
    }

    private int follow(int[] script, int lane, int role, LegalMoves options) {
        int depth = trails.depth(lane);
        int at = (depth < cutAt[lane] ? depth : depth + cutLength[lane]) * circuit.roles() + role;
        boolean legal = at < script.length && trails.walkers.lanes.isTrue(circuit.legal()[script[at]], lane);
        return legal ? script[at] : trails.walkers.randomMove(lane, options);
    }
}
