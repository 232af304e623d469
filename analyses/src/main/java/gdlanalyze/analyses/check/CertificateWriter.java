package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.abstraction.AbstractModel;
import gdlanalyze.analyses.check.abstraction.AbstractProver;
import gdlanalyze.analyses.check.certificate.Certificate;
import gdlanalyze.analyses.check.certificate.SignalNames;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.ProofSearch;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.kernel.Proof;
import gdlanalyze.analyses.model.machine.Play;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Game;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Collects the proofs and witnesses of a verification, and looks for proofs of what search alone has decided. */
public final class CertificateWriter implements Results {
    private final Map<Target, Proof> proofs;
    private final Set<Target> open = new LinkedHashSet<>();

    private CertificateWriter(Verification verification) {
        this.proofs = new LinkedHashMap<>(verification.proofs());
        verification.outcomes().forEach((target, outcome) -> {
            if (outcome instanceof Outcome.Excluded
                    && outcome.method() != Method.VACUOUS
                    && !proofs.containsKey(target)) {
                open.add(target);
            }
        });
        verification.abstractProofs().forEach(exclusion -> open.remove(exclusion.target()));
    }

    public static Certificate write(Game game, Verification verification, Context context, Budget budget) {
        List<String> names = new ArrayList<>();
        List<Certificate.Exclusion> exclusions = new ArrayList<>();
        verification.exploration().ifPresent(known -> {
            CertificateWriter writer = new CertificateWriter(verification);
            // A subject of its own keeps these proofs from using invariants that the certificate does not have.
            new Portfolio(
                            new Subject(game, context),
                            known.signals(),
                            known.landmarks(),
                            EnumSet.complementOf(EnumSet.of(Technique.BOUNDED)),
                            writer)
                    .prove(budget);
            UnaryOperator<Proof> naming = new SignalNames(game, known.signals()).naming(names);
            writer.proofs.forEach((target, proof) -> exclusions.add(
                    new Certificate.Exclusion(target.id(game), Certificate.Exclusion.REAL_GAME, naming.apply(proof))));
        });
        for (AbstractProver.Exclusion exclusion : verification.abstractProofs()) {
            AbstractModel model = exclusion.model();
            exclusions.add(new Certificate.Exclusion(
                    exclusion.target().id(game),
                    model.depth(),
                    new SignalNames(model.game(), model.signals())
                            .naming(names)
                            .apply(exclusion.proof().proof())));
        }
        List<Certificate.Witness> witnesses = new ArrayList<>();
        verification.outcomes().forEach((target, outcome) -> {
            if (outcome instanceof Outcome.Reached reached) {
                witnesses.add(Certificate.Witness.of(
                        target.id(game), reached.witness().play()));
            }
        });
        return new Certificate(
                Certificate.fingerprint(game),
                names,
                exclusions,
                witnesses,
                verification.space().complete());
    }

    @Override
    public Set<Target> open() {
        return open;
    }

    @Override
    public void reach(Target target, Play play, Method method, Budget budget) {
        throw new IllegalStateException("search excluded " + target + ", but a play reaches it");
    }

    @Override
    public void exclude(Target target, Method method) {
        open.remove(target);
    }

    @Override
    public void prove(Target target, ProofSearch.Excluded proof) {
        proofs.put(target, proof.proof());
    }
}
