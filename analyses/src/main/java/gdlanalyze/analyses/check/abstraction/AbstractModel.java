package gdlanalyze.analyses.check.abstraction;

import gdlanalyze.analyses.check.obligation.Signals;
import gdlanalyze.analyses.model.circuit.Circuit;
import gdlanalyze.analyses.model.circuit.CircuitCompiler;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.EmbeddedEngine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.domain.Inference;
import gdlanalyze.datalog.gdl.ground.Grounder;

/** An {@link Abstraction} as a circuit. The search for proofs and the check of a certificate both build it this way. */
public record AbstractModel(int depth, Game game, Signals signals, Abstraction abstraction) {
    /**
     * Builds the abstraction, and grounds it.
     *
     * @throws LimitReached if it would be large
     */
    public static AbstractModel of(
            RuleMachine machine, Inference domains, Abstraction.Aspect aspect, int depth, Budget budget) {
        Abstraction abstraction = new Abstraction(machine, domains, aspect, depth, budget);
        Game game = abstraction.game();
        Circuit circuit = CircuitCompiler.compile(Grounder.ground(game, new EmbeddedEngine(), budget), budget);
        return new AbstractModel(depth, game, Signals.of(circuit, new RuleMachine(game, budget)), abstraction);
    }

    /** Has the kernel check that it can follow every real play. Nothing that is proved of it counts before that. */
    public boolean isSound(Budget budget) {
        return abstraction.isAccepted(abstraction.claim(), budget);
    }
}
