package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.explicit.RulePlayouts;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.target.Declarations;
import gdlanalyze.analyses.check.target.Signals;
import gdlanalyze.analyses.check.target.Target;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.machine.Scores;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.lang.Signature;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Decides the properties of a game: on its circuit, or by random play on the rules if it has none. */
public final class Verifier {
    private final RuleMachine machine;
    private final Context context;
    private final Budget budget;
    private final Ledger ledger;

    public Verifier(RuleMachine machine, Context context, Budget budget) {
        this.machine = machine;
        this.context = context;
        this.budget = budget;
        this.ledger = new Ledger(machine);
    }

    /** Spends nothing on monotonicity, which gives no finding. */
    public Verifier forFindings() {
        Property.MONOTONICITY.violations().forEach(target -> ledger.block(target, "it was not asked for"));
        return this;
    }

    /** With {@code tighten}, it also tries to prove that the fluents and moves it has not seen never occur. */
    public Verification verify(Attempt<Circuit> circuit, boolean tighten) {
        checkDeclared(Keywords.BASE, Target.UNDECLARED_FLUENT);
        checkDeclared(Keywords.INPUT, Target.UNDECLARED_MOVE);
        Attempt<Verification> verified = circuit.map(compiled -> onCircuit(compiled, tighten));
        return verified.result()
                .orElseGet(() -> byRules((circuit.result().isEmpty() ? "grounding" : "it") + " stopped because "
                        + verified.failure().orElseThrow()));
    }

    private void checkDeclared(Signature keyword, Target target) {
        if (!machine.game().defines(keyword)) {
            ledger.exclude(target, new Outcome.Excluded(Method.VACUOUS, Optional.empty()));
        } else if (!new Declarations(machine).isMeaningful(keyword)) {
            ledger.block(target, "'" + keyword.name() + "' depends on the state, so it declares nothing");
        }
    }

    private Verification byRules(String limit) {
        context.progress().accept("playing by the rules");
        RulePlayouts walker = new RulePlayouts(machine, context.seed());
        Set<Target> open = ledger.open();
        walker.run(
                budget.share(0.5),
                open,
                () -> walker.sightings().plays().keySet().containsAll(open));
        walker.sightings().plays().forEach((target, play) -> ledger.reach(target, play, Method.SIMULATION, budget));
        String tried = String.format(
                Locale.ROOT,
                "%,d states of random play did not decide it; there was no search or proof: %s",
                walker.states(),
                limit);
        return new Verification(
                ledger.claims(targets -> tried),
                StateSpace.unexplored(limit),
                ledger.outcomes(),
                Optional.empty(),
                Optional.empty());
    }

    private Verification onCircuit(Circuit circuit, boolean tighten) {
        machine.charge(budget.share(0.25));
        Signals signals = Signals.of(circuit, machine);
        for (Target target : Property.DECLARATIONS.violations()) {
            if (!signals.literals().containsKey(target) && ledger.open().contains(target)) {
                ledger.block(target, "evaluating the declarations stopped because " + budget.limitName());
            }
        }
        for (GroundGame.Goal goal : circuit.game().goals()) {
            if (Scores.number(goal.value()).orElse(0) == Scores.BEST
                    && !goal.value().equals(Scores.WIN)) {
                ledger.block(
                        Target.win(goal.role()), "players differ on whether goal " + goal.value() + " is goal 100");
            }
        }
        if (!signals.goalsAreNumbers(machine.game().sheet().overflow())) {
            ledger.block(Target.GOAL_FALLS, "some goals are not numbers, so it is not defined when one falls");
        }
        CircuitVerifier verifier = new CircuitVerifier(machine.game(), signals, ledger, context, budget);
        verifier.run();
        return new Verification(
                ledger.claims(verifier::tried),
                verifier.space(),
                ledger.outcomes(),
                Optional.of(verifier.occurrence(tighten)),
                Optional.of(verifier.exploration()));
    }
}
