package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.Finisher;
import gdlanalyze.analyses.model.circuit.BitParallelEvaluator;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The guided plays of a {@link Portfolio}, and the help that they get from the solver. */
final class Hunters {
    private static final long FEW_STATES = 200L * BitParallelEvaluator.LANES;

    private final Supplier<GuidedSimulation.Shared> shared;
    private final long seed;
    private final List<GuidedSimulation> all = new ArrayList<>();

    Hunters(Supplier<GuidedSimulation.Shared> shared, long seed) {
        this.shared = shared;
        this.seed = seed;
    }

    void add(int count) {
        IntStream.range(0, count).forEach(i -> all.add(new GuidedSimulation(shared.get(), seed * 1024 + i)));
    }

    List<GuidedSimulation> all() {
        return Collections.unmodifiableList(all);
    }

    long states() {
        return all.stream().mapToLong(GuidedSimulation::states).sum();
    }

    List<long[]> landmarks() {
        return all.stream()
                .flatMap(simulation -> simulation.landmarks().stream())
                .toList();
    }

    /** Whether the circuit is so slow that they have hardly seen a play to its end. */
    boolean havePlayedLittle() {
        return states() < FEW_STATES && all.stream().anyMatch(GuidedSimulation::isSlow);
    }

    /** Whether they have seen no end although the circuit is quick. */
    boolean findPlaysLong() {
        return all.stream().noneMatch(one -> one.hasSeenAnEnd() || one.isSlow());
    }

    /** Where induction has failed, its counterexample shows what a play to the target would have to bring about. */
    void steer(Set<Target> open, ProofScheduler solver) {
        open.forEach(target ->
                solver.badState(target).ifPresent(state -> all.forEach(one -> one.steer(target, state))));
    }

    /** The plays that the solver finds from the states that have come nearest. */
    Map<Target, Play> finish(Set<Target> open, Budget budget) {
        Map<Target, Play> plays = new LinkedHashMap<>();
        int left = open.size();
        for (Target target : open) {
            Budget part = budget.share(1.0 / left--);
            Attempt.run(() -> all.get(0)
                    .nearest(target)
                    .flatMap(from -> Finisher.finish(shared.get().signals(), target, from, part))
                    .ifPresent(play -> plays.put(target, play)));
        }
        return plays;
    }
}
