package gdlanalyze.analyses.transform.optimize;

import gdlanalyze.analyses.check.compare.EquivalenceChecker;
import gdlanalyze.analyses.check.compare.Likeness;
import gdlanalyze.analyses.check.compare.Lockstep;
import gdlanalyze.analyses.check.compare.Sameness;
import gdlanalyze.analyses.model.machine.RuleMachine;
import gdlanalyze.analyses.model.work.Budgets.Reserve;
import gdlanalyze.analyses.model.work.Budgets.Share;
import gdlanalyze.analyses.model.work.Context;
import gdlanalyze.datalog.budget.Attempt;
import gdlanalyze.datalog.budget.Budget;
import gdlanalyze.datalog.engine.Engine;
import gdlanalyze.datalog.gdl.Game;
import gdlanalyze.datalog.gdl.Keywords;
import gdlanalyze.datalog.gdl.SourceRule;
import gdlanalyze.datalog.gdl.ground.GroundGame;
import gdlanalyze.datalog.gdl.ground.Grounder;
import gdlanalyze.datalog.gdl.validate.Loaded;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Checks that two games have the same states, legal moves, ending, goals and percepts along every play. */
public final class Equivalence {
    private static final int PLAYS = 8;

    /** How far it was shown. */
    public sealed interface Verdict {}

    /** For every reachable state, on the ground games. */
    public record Proved() implements Verdict {}

    /** In so many states of seeded play. */
    public record Tested(long states) implements Verdict {
        boolean coversAMove() {
            return states > 1;
        }
    }

    /** They differ, or nothing could be compared. */
    public record Failed(String reason) implements Verdict {}

    private Equivalence() {}

    /** {@code ground} is that of the original, and is not used if the game has percepts. */
    static Verdict check(
            RuleMachine original,
            Attempt<GroundGame> ground,
            List<SourceRule> rules,
            Engine engine,
            Context context,
            Budget budget) {
        Optional<Game> other = Loaded.of(rules)
                .game()
                .filter(game -> game.roles().equals(original.game().roles()));
        if (other.isEmpty()) {
            return new Failed("the result is not a valid game with the same roles");
        }
        RuleMachine changed = new RuleMachine(other.get(), budget);
        Lockstep lockstep = new Lockstep(original, changed, Likeness.STATES);
        if (Attempt.of(() -> lockstep.hunt(PLAYS, context.seed(), Share.EQUIVALENCE_PLAY.of(budget)))
                .result()
                .flatMap(play -> play)
                .isPresent()) {
            return new Failed("the two differ after " + lockstep.states() + " states of seeded play");
        }
        Function<RuleMachine, Attempt<GroundGame>> grounding = machine ->
                ground.map(known -> machine.equals(original) && !machine.game().defines(Keywords.SEES)
                        ? known
                        : Grounder.ground(
                                EquivalenceChecker.Version.watched(machine.game()),
                                engine,
                                Share.EQUIVALENCE_GROUNDING.of(budget)));
        Sameness sameness = new EquivalenceChecker(
                        new EquivalenceChecker.Version(original, () -> grounding.apply(original)),
                        new EquivalenceChecker.Version(changed, () -> grounding.apply(changed)),
                        Likeness.STATES,
                        context,
                        () -> Reserve.RULES.of(budget))
                .check(() -> budget);
        return sameness instanceof Sameness.Same
                ? new Proved()
                : sameness instanceof Sameness.Different different
                        ? new Failed("the two differ after a play of "
                                + different.witness().play().lengthInWords())
                        : new Tested(lockstep.states());
    }
}
