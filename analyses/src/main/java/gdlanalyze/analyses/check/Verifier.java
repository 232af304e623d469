package gdlanalyze.analyses.check;

import gdlanalyze.analyses.check.abstraction.AbstractProver;
import gdlanalyze.analyses.check.explicit.Exploration;
import gdlanalyze.analyses.check.explicit.RulePlayouts;
import gdlanalyze.analyses.check.explicit.StateSpace;
import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.check.obligation.Target;
import gdlanalyze.analyses.check.symbolic.Technique;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.budget.Stop;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Decides the properties of a game: on abstractions, and on its circuit, or by random play on the rules if it has none. */
public final class Verifier {
    private final Subject subject;
    private final RuleMachine machine;
    private final Ledger ledger;

    public Verifier(Subject subject, RuleMachine machine) {
        this.subject = subject;
        this.machine = machine;
        this.ledger = new Ledger(machine);
    }

    /** The stages that may follow, each with a budget of its own. Monotonicity comes last, so that the other verdicts are the same without it. */
    public record Extras(Optional<Supplier<Budget>> overtime, Optional<Supplier<Budget>> monotonicity) {
        public static final Extras NONE = new Extras(Optional.empty(), Optional.empty());
    }

    public Verification verify(Attempt<Circuit> circuit, Budget budget, Extras extras) {
        Attempt<Verification> verified = circuit.map(compiled -> onCircuit(compiled, budget, extras));
        return verified.result()
                .orElseGet(() -> byRules(
                        verified.failure()
                                .orElseThrow()
                                .after((circuit.result().isEmpty() ? "grounding" : "it") + " stopped because"),
                        budget));
    }

    private Verification byRules(Stop limit, Budget budget) {
        abstractly(budget);
        Set<Target> open = new LinkedHashSet<>(ledger.open());
        open.addAll(Property.MONOTONICITY.violations());
        long states = playByRules(open, budget);
        Stop tried = limit.after(String.format(
                Locale.ROOT,
                "%,d states of random play and an abstraction did not decide it; there was no search or other proof:",
                states));
        return new Verification(
                ledger.verdicts(targets -> tried, limit.kind()),
                StateSpace.unexplored(limit),
                ledger.outcomes(),
                ledger.proofs(),
                ledger.abstractProofs(),
                Optional.empty(),
                Optional.empty());
    }

    private void abstractly(Budget budget) {
        AbstractProver.exclude(ledger.open(), machine, subject.context().seed(), Share.ABSTRACTION.of(budget))
                .forEach(ledger::prove);
    }

    /** Gives the number of states that it met. */
    private long playByRules(Set<Target> open, Budget budget) {
        subject.context().progress().accept("playing by the rules");
        RulePlayouts walker = new RulePlayouts(machine, subject.context().seed());
        walker.run(
                Share.RULE_PLAYOUTS.of(budget),
                open,
                () -> walker.sightings().plays().keySet().containsAll(open));
        walker.sightings().plays().forEach((target, play) -> ledger.reach(target, play, Method.SIMULATION, budget));
        return walker.states();
    }

    private Verification onCircuit(Circuit circuit, Budget budget, Extras extras) {
        Signals signals = ledger.signals(circuit, budget);
        Portfolio portfolio = new Portfolio(subject, signals, List.of(), EnumSet.allOf(Technique.class), ledger);
        portfolio.explore(() -> abstractly(budget), budget);
        if (portfolio.hasPlayedLittle() && !ledger.open().isEmpty()) {
            playByRules(ledger.open(), Budgets.afterSlowCircuit(budget));
        }
        extras.overtime().filter(unused -> !ledger.isBroken()).ifPresent(more -> portfolio.proveWellFormed(more.get()));
        Exploration exploration = portfolio.exploration();
        Occurrence occurrence = portfolio.occurrence();
        extras.monotonicity().ifPresent(more -> {
            ledger.askMonotonicity();
            portfolio.resume(more.get());
        });
        Stop.Kind limit = budget.stop().kind();
        return new Verification(
                ledger.verdicts(
                        open -> new Stop(limit, portfolio.tried(open)),
                        portfolio.space().stopped().map(Stop::kind).orElse(limit)),
                portfolio.space(),
                ledger.outcomes(),
                ledger.proofs(),
                ledger.abstractProofs(),
                Optional.of(occurrence),
                Optional.of(exploration));
    }
}
