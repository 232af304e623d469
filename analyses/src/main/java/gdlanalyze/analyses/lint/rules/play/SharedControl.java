package gdlanalyze.analyses.lint.rules.play;

import gdlanalyze.analyses.check.inquiry.Family;
import gdlanalyze.analyses.check.inquiry.Inquiry;
import gdlanalyze.analyses.check.obligation.Obligation;
import gdlanalyze.analyses.check.obligation.WitnessValidator;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.LintContext;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayContext;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.lint.rules.slips.AmbiguousCell;
import gdlanalyze.analyses.model.circuit.Aig;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.gdl.Check;
import gdlanalyze.datalog.gdl.Dialect;
import gdlanalyze.datalog.lang.Signature;
import gdlanalyze.datalog.lang.Struct;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Two roles of an Epilog game are in control at once, though only one can move. */
public final class SharedControl implements PlayRule {
    private static final Signature CONTROL = new Signature("control", 1);

    @Override
    public Check rule() {
        return AmbiguousCell.RULE;
    }

    @Override
    public void check(LintContext context, PlayContext played, Consumer<Finding> report) {
        Inquiry inquiry = played.inquiry().orElse(null);
        if (inquiry == null
                || context.sheet().dialect() != Dialect.EPILOG
                || played.game().defines(CONTROL)) {
            return;
        }
        Circuit circuit = inquiry.circuit();
        List<Family.Member> turns = Family.members(circuit).getOrDefault(CONTROL, List.of());
        int shared =
                circuit.gates().and(Aig.not(circuit.terminal()), circuit.gates().atLeastTwo(Family.holds(turns)));
        if (inquiry.decide(List.of(Obligation.ofState(shared)), played.budget(Share.SUSPICION))
                .get(0)
                .isNever()) {
            return;
        }
        inquiry.find(new int[] {shared}, played.budget(Share.SUSPICION)).values().stream()
                .flatMap(play -> played.replay(play).stream())
                .findFirst()
                .ifPresentOrElse(
                        witness -> describe(witness, context, played).ifPresent(report),
                        () -> played.leaveUnfinished(this));
    }

    private Optional<Finding> describe(WitnessValidator.Witness witness, LintContext context, PlayContext played) {
        List<Struct> held = witness.lastState().stream()
                .filter(fluent -> fluent.signature().equals(CONTROL))
                .toList();
        return held.stream()
                .skip(1)
                .findFirst()
                .map(second -> Finding.of(
                                rule().warning(
                                                new Places(played).ruleSetting(second, witness),
                                                context.sheet().spell(held.get(0)) + " and "
                                                        + context.sheet().spell(second) + " are both true "
                                                        + Places.when(witness)
                                                        + ", but only one role moves; here that is the first in the file, and Stanford's manager may choose another"))
                        .shownBy(witness));
    }
}
