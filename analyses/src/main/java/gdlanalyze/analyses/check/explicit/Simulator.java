package gdlanalyze.analyses.check.explicit;

import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Workers;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Seeded random play, for its statistics. */
public final class Simulator {
    // A work budget is split into this many seeded streams whatever the number of threads, so the result is the same.
    private static final int STREAMS = 8;
    private static final long WORK_PER_STREAM = 50_000_000;

    private Simulator() {}

    /** Plays on the circuit until the budget is used up, or {@code maxPlays} have ended. */
    public static Simulation run(Circuit circuit, long seed, long maxPlays, Budget budget, Workers workers) {
        PlayoutBatch.Code code = PlayoutBatch.Code.of(circuit, circuit.stateOutputs(circuit.goals()));
        // Few streams for little work, or none of them would get to the end of a play.
        long perStep = new PlayoutBatch(code, seed).inspect() + BitParallelEvaluator.LANES;
        int streams = budget.isTimed()
                ? workers.jobs()
                : (int) Math.max(1, Math.min(STREAMS, WORK_PER_STREAM / (2000 * perStep)));
        List<Function<Budget, Tally>> tasks = new ArrayList<>();
        for (int stream = 0; stream < streams; stream++) {
            long streamSeed = seed * STREAMS * STREAMS + stream;
            tasks.add(part -> play(code, streamSeed, maxPlays / streams, part));
        }
        long start = System.nanoTime();
        Tally total = new Tally(circuit.roles());
        workers.run(budget, tasks).forEach(total::addAll);
        return total.summary(System.nanoTime() - start, true);
    }

    /** Plays by the rules, for a game that has no circuit. */
    public static Simulation run(RuleMachine machine, long seed, long maxPlays, Budget budget) {
        long start = System.nanoTime();
        RulePlayouts walker = new RulePlayouts(machine, seed);
        Tally tally = walker.tally();
        walker.run(budget, Set.of(), () -> tally.ended() >= maxPlays);
        return tally.summary(System.nanoTime() - start, false);
    }

    private static Tally play(PlayoutBatch.Code code, long seed, long maxPlays, Budget budget) {

        Circuit circuit = code.circuit();
        Tally tally = new Tally(circuit.roles());
        PlayoutBatch walkers = new PlayoutBatch(code, seed);
        PlayoutBatch.Policy uniform = (lane, role, options) -> walkers.randomMove(lane, options);
        GoalReader goals = new GoalReader(circuit);
        int[] scores = new int[BitParallelEvaluator.LANES * circuit.roles()];
        int[] startedAt = new int[BitParallelEvaluator.LANES];
        // Each lane counts the same number of plays. Taking the first to end would favour short ones.
        long[] wanted = new long[BitParallelEvaluator.LANES];
        Arrays.fill(wanted, Math.max(1, maxPlays / BitParallelEvaluator.LANES));
        long total = wanted[0] * BitParallelEvaluator.LANES;
        Attempt.run(() -> {
            for (int step = 0; tally.ended() < total; step++) {
                long work = walkers.inspect();
                for (int lane = 0; step % 1024 == 0 && lane < BitParallelEvaluator.LANES; lane++) {
                    if (walkers.isLive(lane) && step - startedAt[lane] >= PlayoutBatch.MAX_LENGTH) {
                        walkers.stop(lane);
                    }
                }
                for (int word = 0; word < BitParallelEvaluator.WORDS; word++) {
                    long over = walkers.lanes.get(circuit.terminal(), word);
                    goals.read(walkers.lanes, word, over, scores);
                    tally.countMoves(walkers, word);
                    for (long bits = ~walkers.live[word]; bits != 0; bits &= bits - 1) {
                        int lane = word * 64 + Long.numberOfTrailingZeros(bits);
                        int length = step - startedAt[lane];
                        startedAt[lane] = step + 1;
                        if (wanted[lane]-- <= 0) {
                            continue;
                        }
                        if ((over >>> lane & 1) != 0) {
                            tally.finish(length, scores, lane * circuit.roles());
                        } else if (length < PlayoutBatch.MAX_LENGTH) {
                            tally.deadlocks++;
                        } else {
                            tally.abandoned++;
                        }
                    }
                }
                work += walkers.move(uniform);
                walkers.advance();
                budget.spend(work);
            }
        });
        return tally;
    }
}
