package gdlanalyze.analyses.lint.play;

import gdlanalyze.analyses.circuit.Circuit;
import gdlanalyze.analyses.circuit.Gates;
import gdlanalyze.analyses.inquiry.Family;
import gdlanalyze.analyses.inquiry.Inquiry;
import gdlanalyze.analyses.inquiry.Question;
import gdlanalyze.analyses.lint.Behaviour;
import gdlanalyze.analyses.lint.Facts;
import gdlanalyze.analyses.lint.Finding;
import gdlanalyze.analyses.lint.Places;
import gdlanalyze.analyses.lint.PlayRule;
import gdlanalyze.analyses.reach.Judge;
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
    private static final long WORK = 100_000_000;

    @Override
    public Check rule() {
        return Check.AMBIGUOUS_CELL;
    }

    @Override
    public void check(Facts facts, Behaviour behaviour, Consumer<Finding> report) {
        Inquiry inquiry = behaviour.inquiry().orElse(null);
        if (inquiry == null
                || facts.sheet().dialect() != Dialect.EPILOG
                || behaviour.game().defines(CONTROL)) {
            return;
        }
        Circuit circuit = inquiry.circuit();
        List<Family.Member> turns = Family.members(circuit).getOrDefault(CONTROL, List.of());
        int shared = circuit.gates()
                .and(Gates.not(circuit.terminal()), circuit.gates().atLeastTwo(Family.holds(turns)));
        if (inquiry.decide(List.of(Question.ofState(shared)), behaviour.budget(0.1, WORK))
                .get(0)
                .isNever()) {
            return;
        }
        inquiry.find(new int[] {shared}, behaviour.budget(0.1, WORK)).values().stream()
                .flatMap(play -> behaviour.replay(play).stream())
                .findFirst()
                .ifPresentOrElse(
                        witness -> describe(witness, facts, behaviour).ifPresent(report),
                        () -> behaviour.leaveUnfinished(this));
    }

    private Optional<Finding> describe(Judge.Witness witness, Facts facts, Behaviour behaviour) {
        List<Struct> held = witness.lastState().stream()
                .filter(fluent -> fluent.signature().equals(CONTROL))
                .toList();
        return held.stream()
                .skip(1)
                .findFirst()
                .map(second -> Finding.of(
                                rule().warning(
                                                new Places(behaviour).ruleSetting(second, witness),
                                                facts.sheet().spell(held.get(0)) + " and "
                                                        + facts.sheet().spell(second) + " are both true "
                                                        + Places.when(witness)
                                                        + ", but only one role moves; here that is the first in the file, and Stanford's manager may choose another"))
                        .shownBy(witness));
    }
}
