package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.abstraction.AbstractModel;
import gdlanalyze.analyses.check.abstraction.Abstraction;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.check.certificate.SignalNames;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.kernel.Kernel;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.IllegalPlay;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Lazy;
import gdlanalyze.analyses.model.work.Refusal;
import gdlanalyze.analyses.sat.SatSolver;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.LimitReached;
import gdlanalyze.datalog.budget.Stop;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.domain.Inference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Gives the verdicts that a certificate bears out. It looks for no proof: the kernel checks, and the rules replay. */
public record Certifier(Certificate certificate, Supplier<SatSolver> solvers) {
    /** Refuses a certificate that was written for other rules. */
    public void requireFor(Game game) {
        if (!certificate.game().equals(Certificate.fingerprint(game))) {
            throw new Refusal("it is for another game, or for another version of these rules");
        }
    }

    /**
     * Checks the certificate. If that says so, it also lists all states again, for what has no proof.
     *
     * @throws Refusal if any part of it is wrong
     * @throws LimitReached if a part could not be checked
     */
    public Verification check(Subject subject, RuleMachine machine, Attempt<Circuit> circuit, Budget budget) {
        Ledger ledger = new Ledger(machine);
        certificate.witnesses().forEach(witness -> replay(witness, machine, ledger, budget));
        StateSpace space = StateSpace.unexplored(Stop.unsupported("the certificate does not rest on a search"));
        Optional<Portfolio> searched = Optional.empty();
        checkAbstractProofs(machine, ledger, budget);
        List<Certificate.Exclusion> real = certificate.proofs().stream()
                .filter(proof -> proof.abstraction() == Certificate.Exclusion.REAL_GAME)
                .toList();
        if (circuit.result().isPresent() || certificate.exhaustive() || !real.isEmpty()) {
            Signals signals = ledger.signals(circuit.orStop(), budget);
            subject.context().progress().accept("checking the proofs");
            checkProofs(real, subject.game(), signals, ledger, budget);
            Portfolio portfolio = new Portfolio(subject, signals, List.of(), Set.of(), ledger);
            searched = Optional.of(portfolio);
            if (certificate.exhaustive()) {
                portfolio.search(budget, budget);
                space = portfolio.space();
                space.stopped().ifPresent(stop -> {
                    throw new LimitReached(stop.after("listing the states stopped because"));
                });
            }
        }
        Stop unproved = Stop.unsupported(
                "the certificate has no proof and no play for it; 'verify --certificate' may find one with a higher --effort");
        return new Verification(
                ledger.verdicts(open -> unproved, unproved.kind()),
                space,
                ledger.outcomes(),
                Map.of(),
                List.of(),
                searched.map(Portfolio::occurrence),
                searched.map(Portfolio::exploration));
    }

    /** Each abstraction is built again from the real rules, so a certificate can choose how fine it is, and no more. */
    private void checkAbstractProofs(RuleMachine machine, Ledger ledger, Budget budget) {
        record Model(Abstraction.Aspect aspect, int depth) {}
        Map<Model, List<Certificate.Exclusion>> byModel = new LinkedHashMap<>();
        for (Certificate.Exclusion exclusion : certificate.proofs()) {
            if (exclusion.abstraction() != Certificate.Exclusion.REAL_GAME) {
                Abstraction.Aspect aspect = Abstraction.Aspect.of(target(exclusion.target(), machine.game()))
                        .orElseThrow(() -> new Refusal("no abstraction can exclude '" + exclusion.target() + "'"));
                byModel.computeIfAbsent(new Model(aspect, exclusion.abstraction()), unused -> new ArrayList<>())
                        .add(exclusion);
            }
        }
        Lazy<Inference> domains = new Lazy<>(() -> Inference.of(machine.game().program(), budget));
        byModel.forEach((wanted, proofs) -> {
            AbstractModel model = AbstractModel.of(machine, domains.get(), wanted.aspect(), wanted.depth(), budget);
            if (!model.isSound(budget)) {
                throw new Refusal("its abstraction does not follow from the rules");
            }
            checkProofs(proofs, model.game(), model.signals(), ledger, budget);
        });
    }

    private void checkProofs(
            List<Certificate.Exclusion> proofs, Game game, Signals signals, Ledger ledger, Budget budget) {
        Kernel kernel = new Kernel(signals.circuit(), solvers);
        SignalNames names = new SignalNames(game, signals);
        for (Certificate.Exclusion exclusion : proofs) {
            Target target = target(exclusion.target(), game);
            ledger.obstacle(target).filter(Stop::isOfBudget).ifPresent(stop -> {
                throw new LimitReached(stop);
            });
            Proof proof = names.resolve(exclusion.proof(), certificate.signals());
            if (signals.obligation(target)
                    .filter(asked -> asked.isConcludedBy(proof.conclusion()))
                    .isEmpty()) {
                throw new Refusal("its proof for '" + exclusion.target() + "' is about something else");
            }
            if (!kernel.check(proof).test(budget)) {
                throw new Refusal("its proof for '" + exclusion.target() + "' does not hold");
            }
            ledger.exclude(
                    target,
                    proof.conclusion() instanceof Proof.Ends
                            ? Method.RANKING
                            : proof.conclusion() instanceof Proof.Never never && never.depth() > 1
                                    ? Method.K_INDUCTION
                                    : Method.INDUCTION);
        }
    }

    private static void replay(Certificate.Witness witness, RuleMachine machine, Ledger ledger, Budget budget) {
        Target target = target(witness.target(), machine.game());
        machine.charge(budget);
        String which = "its play for '" + witness.target() + "' ";
        Play play = witness.play().orElseThrow(() -> new Refusal(which + "has a move that is not a term"));
        if (target.equals(Target.LOOP) ? witness.loopStart() < 0 : witness.loopStart() != -1) {
            throw new Refusal(which + "has a wrong loopStart");
        }
        try {
            machine.statesOf(play);
        } catch (IllegalPlay illegal) {
            throw new Refusal(which + "is not legal: " + illegal.getMessage());
        }
        if (new WitnessValidator(machine).confirm(target, play).isEmpty()) {
            throw new Refusal(which + "does not show that");
        }
        ledger.reach(target, play, Method.REPLAY, budget);
    }

    private static Target target(String id, Game game) {
        return Target.all(game).stream()
                .filter(target -> target.id(game).equals(id))
                .findFirst()
                .orElseThrow(() -> new Refusal("it is corrupt: there is no target '" + id + "'"));
    }
}
