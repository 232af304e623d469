package gdlanalyze.analyses.check.abstraction;

import gdlanalyze.analyses.check.explicit.GuidedSimulation;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.ProvedInvariants;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.domain.Inference;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Tries to exclude targets on ever finer abstractions. A play that reaches a target there says nothing of the real game, and only asks for a finer one. */
public final class AbstractProver {
    private static final int MAX_DEPTH = 5;
    private static final int SAMPLE_STEPS = 40;

    /** The kernel has accepted a proof about the model. It may use the earlier proofs about the same one. */
    public record Exclusion(Target target, AbstractModel model, ProofSearch.Excluded proof) {}

    private final RuleMachine machine;
    private final Inference domains;
    private final long seed;
    private final List<Exclusion> found = new ArrayList<>();

    private AbstractProver(RuleMachine machine, Inference domains, long seed) {
        this.machine = machine;
        this.domains = domains;
        this.seed = seed;
    }

    /** Those that the budget allows, in the order in which they were proved. */
    public static List<Exclusion> exclude(Set<Target> open, RuleMachine machine, long seed, Budget budget) {
        return Attempt.of(() ->
                        new AbstractProver(machine, Inference.of(machine.game().program(), budget), seed))
                .map(prover -> {
                    for (Abstraction.Aspect aspect : Abstraction.Aspect.values()) {
                        Attempt.run(() -> prover.refine(
                                aspect,
                                aspect.targets.stream().filter(open::contains).toList(),
                                Share.ONE_ASPECT.of(budget)));
                    }
                    return prover.found;
                })
                .result()
                .orElse(List.of());
    }

    private void refine(Abstraction.Aspect aspect, List<Target> targets, Budget budget) {
        Set<Target> open = new LinkedHashSet<>(targets);
        for (int depth = 0; !open.isEmpty() && depth <= MAX_DEPTH; depth++) {
            AbstractModel model = AbstractModel.of(machine, domains, aspect, depth, Share.ONE_ABSTRACTION.of(budget));
            GuidedSimulation.Shared shared = new GuidedSimulation.Shared(model.signals());
            GuidedSimulation hunt = new GuidedSimulation(shared, seed);
            hunt.run(open, Share.ABSTRACT_HUNT.of(budget));
            Lazy<ProofSearch> search = new Lazy<>(() -> new ProofSearch(
                    new ProofSearch.Setup(
                            model.game(),
                            shared,
                            hunt.landmarks(),
                            new ProvedInvariants(),
                            EnumSet.of(Technique.INDUCTION, Technique.RANKING),
                            SAMPLE_STEPS,
                            seed),
                    budget));
            Lazy<Boolean> isSound = new Lazy<>(() -> model.isSound(budget));
            open.removeIf(target -> !hunt.sightings().plays().containsKey(target)
                    && prove(target, model, search.get(), isSound, budget));

            if (!model.abstraction().isCoarse()) {
                return;
            }
        }
    }

    private boolean prove(
            Target target, AbstractModel model, ProofSearch search, Supplier<Boolean> isSound, Budget budget) {
        return search.run(target, budget).orElse(null) instanceof ProofSearch.Excluded proof
                && isSound.get()
                && found.add(new Exclusion(target, model, proof));
    }
}
