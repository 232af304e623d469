package gdlanalyze.analyses.prove;

import gdlanalyze.analyses.circuit.Lanes;
import gdlanalyze.analyses.explore.Sampler;
import gdlanalyze.datalog.budget.Budget;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Random play against which guesses are tried before a solver sees them. It goes on from where a budget stopped it. */
final class Trial {
    private static final long MAX_WORK = 100_000_000;
    private static final int RESTART = 25;

    private final Sampler sampler;
    private final List<long[]> landmarks;
    private final int steps;
    private int step;
    private long work;

    /** The landmarks are reachable states. */
    Trial(Sampler sampler, List<long[]> landmarks, int steps) {
        this.sampler = sampler;
        this.landmarks = landmarks;
        this.steps = steps;
    }

    /** Shows the observer the lanes after each move, with the word on which it should spend any greater effort. */
    void run(long[] initial, Budget budget, ObjIntConsumer<Lanes> observer) {
        budget.spend(sampler.start(step == 0 ? List.of(initial) : landmarks));
        for (; step < steps && (step < 4 || work < MAX_WORK); step++) {
            long before = budget.used();
            observer.accept(sampler.lanes(), step % Lanes.WORDS);
            budget.spend(step % RESTART == 0 ? sampler.start(landmarks) : sampler.step(landmarks));
            work += budget.used() - before;
        }
    }
}
