package gdlanalyze.analyses.check.symbolic;

import gdlanalyze.analyses.check.explicit.Sampler;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.datalog.budget.Budget;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Random play against which guesses are tried before a solver sees them. It goes on from where a budget stopped it. */
final class CandidateFilter {
    private static final long MAX_WORK = 100_000_000;
    private static final int RESTART = 25;

    private final Sampler sampler;
    private final List<long[]> landmarks;
    private final int steps;
    private int step;
    private long work;

    /** The landmarks are reachable states. */
    CandidateFilter(Sampler sampler, List<long[]> landmarks, int steps) {
        this.sampler = sampler;
        this.landmarks = landmarks;
        this.steps = steps;
    }

    /** Shows the observer the lanes after each move, with the word on which it should spend any greater effort. */
    void run(long[] initial, Budget budget, ObjIntConsumer<BitParallelEvaluator> observer) {
        budget.spend(sampler.start(step == 0 ? List.of(initial) : landmarks));
        for (; step < steps && (step < 4 || work < MAX_WORK); step++) {
            long before = budget.used();
            observer.accept(sampler.lanes(), step % BitParallelEvaluator.WORDS);
            budget.spend(step % RESTART == 0 ? sampler.start(landmarks) : sampler.step(landmarks));
            work += budget.used() - before;
        }
    }
}
